# Installs the operator and the HiveIngestion CRD: kubectl apply -f deploy/install.yaml
# Generated from deploy/chart by deploy/regenerate.
apiVersion: v1
kind: Namespace
metadata:
  name: hive-ingestion
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
# Source: hive-ingestion/templates/rbac.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: hive-ingestion-operator
  namespace: "hive-ingestion"
---
# Source: hive-ingestion/templates/crd.yaml
# Generated from the classes in crds by deploy/regenerate.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: hiveingestions.hiveingestion.io
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: "Prune=false,Delete=false"
spec:
  group: hiveingestion.io
  names:
    kind: HiveIngestion
    plural: hiveingestions
    shortNames:
      - hi
    singular: hiveingestion
  scope: Namespaced
  versions:
    - additionalPrinterColumns:
        - jsonPath: .status.phase
          name: Phase
          type: string
        - jsonPath: .spec.sink.table
          name: Table
          type: string
        - jsonPath: .status.progress.lag
          name: Lag
          type: integer
        - jsonPath: .status.progress.counts.rows
          name: Rows
          type: integer
        - jsonPath: .status.progress.counts.deadLetters
          name: Dead-Letters
          type: integer
        - jsonPath: .status.progress.lastCommit
          name: Last-Commit
          type: date
        - jsonPath: .status.progress.completeThrough
          name: Complete-Through
          type: date
        - jsonPath: ".status.conditions[?(@.type==\"Ready\")].reason"
          name: Reason
          type: string
        - jsonPath: .metadata.creationTimestamp
          name: Age
          type: date
        - jsonPath: ".status.conditions[?(@.type==\"Ready\")].message"
          name: Message
          priority: 1
          type: string
      name: v1alpha1
      schema:
        openAPIV3Schema:
          properties:
            spec:
              properties:
                deadLetters:
                  description: What to do about records that cannot become rows.
                  properties:
                    maxPercent:
                      description: "While more than this percentage of five minutes' records, and at least 100, are dead letters, the ingestion is Degraded and no partition is finished. A batch job with so many does not overwrite. Default: 5."
                      maximum: 100.0
                      minimum: 0.0
                      type: number
                    retention:
                      description: "How long a day's dead letters are kept once that day has ended, such as 30d. At least 1d. Default: for ever."
                      type: string
                      x-kubernetes-validations:
                        - message: "is not a length of time. Use whole numbers with units, such as 10s, 1m30s or 2h."
                          rule: "self.trim().matches(r'^(?:(?i)(\\d{1,9} ?(ns|nanos?|us|micros?|ms|millis?|s|secs?|m|mins?|h|hr|hours?|d|days?|w|wk|weeks?) ?){1,5})$')"
                      maxLength: 8192
                    retryId:
                      description: "Any text. Each new value runs a stream's dead letters through the current spec, once. Those that pass become rows, and leave the dead-letter table."
                      type: string
                  type: object
                functions:
                  description: "Your own scalar functions, for use in expressions."
                  items:
                    properties:
                      class:
                        description: "The full name of a Flink ScalarFunction, or of a Hive UDF or GenericUDF."
                        type: string
                      jar:
                        description: "The jar that holds the class: a local path, or a Hadoop URI such as hdfs://namenode:8020/jars/functions.jar. It is read when the job starts."
                        type: string
                      name:
                        description: "The name to call it by, such as to_json."
                        type: string
                        x-kubernetes-validations:
                          - message: "is not a function's name. Use letters, digits and '_', as in to_json."
                            rule: "self.matches(r'^(?:[A-Za-z_]\\w*)$')"
                        maxLength: 256
                    required:
                      - class
                      - jar
                      - name
                    type: object
                  type: array
                  maxItems: 4096
                hive:
                  description: How to reach the Hive metastore and the storage.
                  properties:
                    configDir:
                      description: "A folder with hive-site.xml, and perhaps core-site.xml and hdfs-site.xml: a local path, or a URI on HDFS."
                      type: string
                    configMapRef:
                      description: "A ConfigMap with those files, instead of configDir. A change replaces the pods."
                      properties:
                        name:
                          description: "Its name, in the resource's namespace."
                          type: string
                          x-kubernetes-validations:
                            - message: "is not the name of an object in this namespace. Use lower-case letters, digits, '-' and '.'."
                              rule: "self.matches(r'^(?:[a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?)$')"
                          maxLength: 8192
                      required:
                        - name
                      type: object
                    kerberos:
                      description: "Logs in to HDFS and the metastore from a keytab, and to Kafka if its sasl.mechanism is GSSAPI. A changed Secret replaces the pods."
                      properties:
                        keytab:
                          description: A keytab with that principal's keys.
                          properties:
                            key:
                              description: The key in that Secret.
                              type: string
                            name:
                              description: A Secret in the resource's namespace.
                              type: string
                              x-kubernetes-validations:
                                - message: "is not the name of an object in this namespace. Use lower-case letters, digits, '-' and '.'."
                                  rule: "self.matches(r'^(?:[a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?)$')"
                              maxLength: 8192
                          required:
                            - key
                            - name
                          type: object
                        krb5Conf:
                          description: The krb5.conf that names the realm's KDCs.
                          properties:
                            key:
                              description: The key in that Secret.
                              type: string
                            name:
                              description: A Secret in the resource's namespace.
                              type: string
                              x-kubernetes-validations:
                                - message: "is not the name of an object in this namespace. Use lower-case letters, digits, '-' and '.'."
                                  rule: "self.matches(r'^(?:[a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?)$')"
                              maxLength: 8192
                          required:
                            - key
                            - name
                          type: object
                        principal:
                          description: "Who the job is, with the realm, such as ingest@EXAMPLE.COM."
                          type: string
                          x-kubernetes-validations:
                            - message: "is not a principal with its realm. Write it like ingest@EXAMPLE.COM, as klist -k shows it."
                              rule: "self.matches(r'^(?:[\\w.$-]+(/[\\w.-]+)?@[\\w.-]+)$')"
                          maxLength: 8192
                      required:
                        - keytab
                        - krb5Conf
                        - principal
                      type: object
                    metastoreUri:
                      description: "The metastore, as thrift://host:port. Several, separated by commas, are tried in order. Default: the one in hive-site.xml."
                      type: string
                      x-kubernetes-validations:
                        - message: "is not an address. Write it like thrift://metastore:9083, with commas between several."
                          rule: "self.trim().matches(r'^(?:thrift://([\\w.-]+|\\[[\\w:]+\\]):\\d{1,5}/?(\\s*,\\s*thrift://([\\w.-]+|\\[[\\w:]+\\]):\\d{1,5}/?)*)$')"
                      maxLength: 8192
                    properties:
                      additionalProperties:
                        type: string
                      description: "Hadoop settings, as in core-site.xml and hdfs-site.xml. They win over those in the files. Secrets are refused."
                      type: object
                      x-kubernetes-validations:
                        - message: "holds a password or another secret, and anyone who may read the resource would see it. Put it in a Secret, and name that in secretProperties."
                          rule: "self.all(k, !k.matches(r'^(?:(?i).*(password|passphrase|secret|secret[._]key|secret[._]access[._]key|jaas[._]config|keystore\\.key|session[._]token|account\\.key\\..*|user\\.info))$'))"
                      maxProperties: 512
                    secretProperties:
                      additionalProperties:
                        properties:
                          key:
                            description: The key in that Secret.
                            type: string
                          name:
                            description: A Secret in the resource's namespace.
                            type: string
                            x-kubernetes-validations:
                              - message: "is not the name of an object in this namespace. Use lower-case letters, digits, '-' and '.'."
                                rule: "self.matches(r'^(?:[a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?)$')"
                            maxLength: 256
                        required:
                          - key
                          - name
                        type: object
                      description: Hadoop settings whose values are in Secrets. A changed value replaces the pods.
                      type: object
                      maxProperties: 512
                  type: object
                  x-kubernetes-validations:
                    - fieldPath: .metastoreUri
                      message: "is missing. Add it, as thrift://host:9083, or give configDir or configMapRef."
                      rule: has(self.metastoreUri) || has(self.configDir) || has(self.configMapRef)
                    - fieldPath: .configMapRef
                      message: cannot go with configDir. Remove one of the two.
                      rule: '!has(self.configDir) || !has(self.configMapRef)'
                joins:
                  description: "Hive tables to look each row up in, in this order. They are held in memory, and follow their changes."
                  items:
                    properties:
                      keys:
                        additionalProperties:
                          type: string
                        description: "For each key column of that table, the source column or expression that it must equal."
                        type: object
                        x-kubernetes-validations:
                          - message: "is empty. Pair a column of the table with a value, as in {id: user_id}."
                            rule: size(self) > 0
                        maxProperties: 512
                      name:
                        description: "The table's name in expressions, as dim in dim.price."
                        type: string
                      partitions:
                        description: "Which partitions of the table to read: all, or the latest by their values. Default: all."
                        enum:
                          - all
                          - latest
                        type: string
                      refreshInterval:
                        description: "How often to look for changes. The table is read again only if it has changed. Default: 10s."
                        type: string
                        x-kubernetes-validations:
                          - message: "is not a length of time. Use whole numbers with units, such as 10s, 1m30s or 2h."
                            rule: "self.trim().matches(r'^(?:(?i)(\\d{1,9} ?(ns|nanos?|us|micros?|ms|millis?|s|secs?|m|mins?|h|hr|hours?|d|days?|w|wk|weeks?) ?){1,5})$')"
                          - message: is too short. Use 100ms or more.
                            rule: "!self.matches(r'^(?:(\\d{1,6}(ms|s|m|h))+)$') || duration(self) >= duration('100ms')"
                        maxLength: 256
                      table:
                        description: "The Hive table to look rows up in, as database.table."
                        type: string
                        x-kubernetes-validations:
                          - message: "is not a table name. Write database.table, in letters, digits and '_'."
                            rule: "self.trim().matches(r'^(?:(?:(\\w{1,128})\\.)?(\\w{1,115}))$')"
                        maxLength: 256
                      type:
                        description: "What becomes of a record that matches no row: left gives NULLs, and inner makes it a dead letter. Default: left."
                        enum:
                          - inner
                          - left
                        type: string
                    required:
                      - keys
                      - name
                      - table
                    type: object
                  maxItems: 64
                  type: array
                runtime:
                  default:
                    parallelism: 1
                    imagePullSecrets: []
                    labels: {}
                    annotations: {}
                    env: {}
                    volumes: []
                    nodeSelector: {}
                    nodeAffinity: []
                    tolerations: []
                    flinkConfiguration: {}
                  description: How the job runs.
                  properties:
                    annotations:
                      additionalProperties:
                        type: string
                      description: More annotations for the pods.
                      type: object
                      x-kubernetes-validations:
                        - message: "holds a key that is the operator's own, or that would change a pod's security profile or networks. Remove it."
                          rule: "self.all(k, !k.matches(r'^(?:.*hiveingestion\\.io/.*|app\\.kubernetes\\.io/(managed-by|component)|pod-template-hash|.*(apparmor|seccomp)\\.security\\..*|.*(cni\\.cncf|multus-cni)\\.io/.*)$'))"
                      maxProperties: 512
                    checkpointDirectory:
                      description: "Where Flink keeps its checkpoints, as an hdfs:, s3a: or file: URI. Default: beside the table's commit log."
                      type: string
                      x-kubernetes-validations:
                        - message: is not a folder on HDFS or S3. Write it like hdfs://namenode:8020/data/orders or s3a://bucket/orders.
                          rule: "self.matches(r'^(?:(file:/|hdfs:/|viewfs:/|s3a://).*[^/].*)$')"
                      maxLength: 8192
                    cpu:
                      description: "The CPU that each pod that reads and writes requests, such as 500m or '2'. There is no limit. Default: 200m for each of its threads."
                      type: string
                      x-kubernetes-validations:
                        - message: is not an amount of CPU. Write it like 500m or '2'.
                          rule: "self.matches(r'^(?:[1-9]\\d{0,5}m|\\d{1,3}(\\.\\d{1,3})?)$')"
                      maxLength: 8192
                    env:
                      additionalProperties:
                        type: string
                      description: "Environment variables for the pods, such as HADOOP_USER_NAME. Secrets are refused."
                      type: object
                      x-kubernetes-validations:
                        - message: "holds a password or another secret, and anyone who may read the resource would see it. Mount a Secret with volumes."
                          rule: "self.all(k, !k.matches(r'^(?:(?i).*(password|passphrase|secret|secret[._]key|secret[._]access[._]key|jaas[._]config|keystore\\.key|session[._]token|account\\.key\\..*|user\\.info))$'))"
                        - message: "holds a name that is not a variable's name, or is one that the pod sets itself. Choose another."
                          rule: "self.all(k, k.matches(r'^(?:[A-Za-z_]\\w*)$') && !k.matches(r'^(?:POD_.*|JOB_NAME|LEADER_CONFIG_MAP|SECRET_.*|KUBERNETES_.*|_JAVA_OPTIONS)$'))"
                      maxProperties: 512
                    flinkConfiguration:
                      additionalProperties:
                        type: string
                      description: "Flink options for a stream, out of heartbeat.*, restart-strategy.*, slot.*, task.cancellation.*, rest.flamegraph.*, high-availability.kubernetes.leader-election.*, pekko.ask.timeout, pekko.framesize, and execution.checkpointing.timeout, .min-pause and .tolerable-failed-checkpoints."
                      type: object
                      x-kubernetes-validations:
                        - message: "holds a password or another secret, and anyone who may read the resource would see it. Remove it."
                          rule: "self.all(k, !k.matches(r'^(?:(?i).*(password|passphrase|secret|secret[._]key|secret[._]access[._]key|jaas[._]config|keystore\\.key|session[._]token|account\\.key\\..*|user\\.info))$'))"
                        - message: "holds an option that may not be set. Choose from heartbeat.*, restart-strategy.*, slot.*, task.cancellation.*, rest.flamegraph.*, high-availability.kubernetes.leader-election.*, pekko.ask.timeout, pekko.framesize, and execution.checkpointing.timeout, .min-pause and .tolerable-failed-checkpoints."
                          rule: "self.all(k, k.matches(r'^(?:(heartbeat|restart-strategy|slot|task\\.cancellation|rest\\.flamegraph|high-availability\\.kubernetes\\.leader-election)\\..+|pekko\\.(ask\\.timeout|framesize)|execution\\.checkpointing\\.(timeout|min-pause|tolerable-failed-checkpoints))$'))"
                      maxProperties: 512
                    highAvailability:
                      description: "Runs a second JobManager for a stream, which takes over when the first is lost. Default: false."
                      type: boolean
                    image:
                      description: "The job-runtime image, or one built on it, of the operator's version. The operator's allowedImages must list it. Default: the operator's jobImage."
                      type: string
                    imagePullSecrets:
                      description: The Secrets to pull the image with.
                      items:
                        properties:
                          name:
                            description: "Its name, in the resource's namespace."
                            type: string
                            x-kubernetes-validations:
                              - message: "is not the name of an object in this namespace. Use lower-case letters, digits, '-' and '.'."
                                rule: "self.matches(r'^(?:[a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?)$')"
                            maxLength: 256
                        required:
                          - name
                        type: object
                      type: array
                      maxItems: 4096
                    jobManagerMemory:
                      description: "The memory of a stream's JobManager. Default: 640Mi."
                      type: string
                      x-kubernetes-validations:
                        - message: "is not enough memory, or has no unit. Use at least 640Mi, written like 768Mi or 4Gi."
                          rule: "self.matches(r'^(?:\\d{1,7}(\\.\\d{1,3})?[MG]i?)$') && !quantity(self).isLessThan(quantity('640Mi'))"
                      maxLength: 8192
                    labels:
                      additionalProperties:
                        type: string
                        maxLength: 256
                      description: More labels for the pods.
                      type: object
                      x-kubernetes-validations:
                        - message: "holds a key that is the operator's own, or that would change a pod's security profile or networks. Remove it."
                          rule: "self.all(k, !k.matches(r'^(?:.*hiveingestion\\.io/.*|app\\.kubernetes\\.io/(managed-by|component)|pod-template-hash|.*(apparmor|seccomp)\\.security\\..*|.*(cni\\.cncf|multus-cni)\\.io/.*)$'))"
                        - message: "holds a malformed label. Use at most 63 letters, digits, '-', '_' and '.', with a letter or digit at each end."
                          rule: "self.all(k, k.matches(r'^(?:([-.a-z0-9]+/)?[A-Za-z0-9]([\\w.-]{0,61}[A-Za-z0-9])?)$') && self[k].matches(r'^(?:|[A-Za-z0-9]([\\w.-]{0,61}[A-Za-z0-9])?)$'))"
                      maxProperties: 512
                    memory:
                      description: "The memory of each pod that reads and writes, such as 4Gi. Half of it is heap. Default: enough for the parallelism and small dimensions."
                      type: string
                      x-kubernetes-validations:
                        - message: "is not enough memory, or has no unit. Use at least 640Mi, written like 768Mi or 4Gi."
                          rule: "self.matches(r'^(?:\\d{1,7}(\\.\\d{1,3})?[MG]i?)$') && !quantity(self).isLessThan(quantity('640Mi'))"
                      maxLength: 8192
                    nodeAffinity:
                      description: "More that a node must meet, all of it, to take the pods."
                      items:
                        properties:
                          key:
                            description: A label of the node.
                            type: string
                          operator:
                            description: How the label must compare.
                            enum:
                              - DoesNotExist
                              - Exists
                              - In
                              - NotIn
                            type: string
                          values:
                            description: The values for In and NotIn.
                            items:
                              type: string
                            type: array
                        required:
                          - key
                          - operator
                        type: object
                        x-kubernetes-validations:
                          - message: "Give values with In and NotIn, and with no other operator."
                            rule: "(self.operator in ['In', 'NotIn']) == (has(self.values) && size(self.values) > 0)"
                      type: array
                      maxItems: 4096
                    nodeSelector:
                      additionalProperties:
                        type: string
                        maxLength: 256
                      description: The labels that a node must have to take the pods.
                      type: object
                      x-kubernetes-validations:
                        - message: "holds a malformed label. Use at most 63 letters, digits, '-', '_' and '.', with a letter or digit at each end."
                          rule: "self.all(k, k.matches(r'^(?:([-.a-z0-9]+/)?[A-Za-z0-9]([\\w.-]{0,61}[A-Za-z0-9])?)$') && self[k].matches(r'^(?:|[A-Za-z0-9]([\\w.-]{0,61}[A-Za-z0-9])?)$'))"
                      maxProperties: 512
                    parallelism:
                      default: 1
                      description: "How many threads read and write. More than there are Kafka partitions gains nothing. 'kubectl scale' sets it. Default: 1."
                      maximum: 1024.0
                      minimum: 1.0
                      type: integer
                    priorityClassName:
                      description: The pods' PriorityClass.
                      type: string
                      x-kubernetes-validations:
                        - message: "is for the cluster's own pods, and would evict other namespaces'. Choose another."
                          rule: '!self.startsWith(''system-'')'
                      maxLength: 8192
                    serviceAccountName:
                      description: The pods' service account. The operator's allowedServiceAccounts must list it. Its token is mounted only with highAvailability.
                      type: string
                      x-kubernetes-validations:
                        - message: "is not the name of an object in this namespace. Use lower-case letters, digits, '-' and '.'."
                          rule: "self.matches(r'^(?:[a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?)$')"
                      maxLength: 8192
                    tolerations:
                      description: The taints that the pods tolerate.
                      items:
                        properties:
                          effect:
                            description: "The taint's effect. Default: any."
                            enum:
                              - NoExecute
                              - NoSchedule
                              - PreferNoSchedule
                            type: string
                          key:
                            description: "The taint's key. Default: any, with the operator Exists."
                            type: string
                          operator:
                            description: "Equal, to match the value too, or Exists. Default: Equal."
                            enum:
                              - Equal
                              - Exists
                            type: string
                          tolerationSeconds:
                            description: "How long a pod stays after a NoExecute taint. Default: for ever."
                            maximum: 1000000.0
                            minimum: 0.0
                            type: integer
                          value:
                            description: The taint's value.
                            type: string
                        type: object
                        x-kubernetes-validations:
                          - message: "Give a key, or the operator Exists and no value."
                            rule: "self.?operator.orValue('') == 'Exists' ? self.?value.orValue('') == '' : has(self.key)"
                      type: array
                      maxItems: 4096
                    volumes:
                      description: "Files for the pods, such as a trust store or a function's jar."
                      items:
                        properties:
                          configMap:
                            description: "A ConfigMap, with a file for each key. A change replaces the pods."
                            properties:
                              name:
                                description: "Its name, in the resource's namespace."
                                type: string
                                x-kubernetes-validations:
                                  - message: "is not the name of an object in this namespace. Use lower-case letters, digits, '-' and '.'."
                                    rule: "self.matches(r'^(?:[a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?)$')"
                                maxLength: 256
                            required:
                              - name
                            type: object
                          mountPath:
                            description: "The folder in each pod, such as /mnt/jars. It is read-only."
                            type: string
                            x-kubernetes-validations:
                              - message: "is not a full path, or is one that the pod uses itself. Use one such as /mnt/jars."
                                rule: "self.matches(r'^(?:(/[\\w-][\\w.-]*)+/?)$') && !self.matches(r'^(?:/(tmp|etc|var|var/run|run)/?|/(app|proc|sys|dev|etc/hive-ingestion[^/]*)(/.*)?)$')"
                            maxLength: 256
                          persistentVolumeClaim:
                            description: A claim that all of the job's pods can mount at once.
                            properties:
                              name:
                                description: "Its name, in the resource's namespace."
                                type: string
                                x-kubernetes-validations:
                                  - message: "is not the name of an object in this namespace. Use lower-case letters, digits, '-' and '.'."
                                    rule: "self.matches(r'^(?:[a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?)$')"
                                maxLength: 256
                            required:
                              - name
                            type: object
                          secret:
                            description: "A Secret, with a file for each key. A change replaces the pods."
                            properties:
                              name:
                                description: "Its name, in the resource's namespace."
                                type: string
                                x-kubernetes-validations:
                                  - message: "is not the name of an object in this namespace. Use lower-case letters, digits, '-' and '.'."
                                    rule: "self.matches(r'^(?:[a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?)$')"
                                maxLength: 256
                            required:
                              - name
                            type: object
                        required:
                          - mountPath
                        type: object
                        x-kubernetes-validations:
                          - message: "Give one of secret, configMap and persistentVolumeClaim."
                            rule: "[has(self.secret), has(self.configMap), has(self.persistentVolumeClaim)].exists_one(given, given)"
                      maxItems: 32
                      type: array
                      x-kubernetes-validations:
                        - message: has a mountPath twice. Give each volume its own.
                          rule: "self.all(a, self.exists_one(b, b.mountPath == a.mountPath))"
                  type: object
                schedule:
                  description: "When a batch job runs: a cron schedule in timeZone, such as '30 2 * * *'. Default: once for each change of the spec."
                  type: string
                  x-kubernetes-validations:
                    - message: "is not a cron schedule. Give minute, hour, day, month and weekday, as in '30 2 * * *'."
                      rule: "self.trim().matches(r'^(?:@(yearly|annually|monthly|weekly|daily|midnight|hourly)|[\\d*,/?-]+( +[\\d*,/?-]+){2}( +[\\w*,/?-]+){2})$')"
                  maxLength: 8192
                select:
                  description: "The table's columns: source columns, or Flink SQL expressions such as 'price * amount AS total'. Default: all source columns, then all joined ones."
                  items:
                    type: string
                  type: array
                sink:
                  description: The Hive table to write.
                  properties:
                    columnComments:
                      additionalProperties:
                        type: string
                      description: "Comments for the table's columns, by name."
                      type: object
                    commitInterval:
                      description: "How often new rows become visible. Default: 10s."
                      type: string
                      x-kubernetes-validations:
                        - message: "is not a length of time. Use whole numbers with units, such as 10s, 1m30s or 2h."
                          rule: "self.trim().matches(r'^(?:(?i)(\\d{1,9} ?(ns|nanos?|us|micros?|ms|millis?|s|secs?|m|mins?|h|hr|hours?|d|days?|w|wk|weeks?) ?){1,5})$')"
                        - message: is too short. Use 100ms or more.
                          rule: "!self.matches(r'^(?:(\\d{1,6}(ms|s|m|h))+)$') || duration(self) >= duration('100ms')"
                      maxLength: 8192
                    compaction:
                      description: "Whether a time partition's files are merged when it is finished. Default: true."
                      type: boolean
                    format:
                      description: "The file format of a new table: parquet or orc. An existing table keeps its own. Default: parquet."
                      enum:
                        - orc
                        - parquet
                      type: string
                    location:
                      description: "The folder of a new table, as an hdfs:, s3a: or file: URI. Default: inside the database's folder."
                      type: string
                      x-kubernetes-validations:
                        - message: is not a folder on HDFS or S3. Write it like hdfs://namenode:8020/data/orders or s3a://bucket/orders.
                          rule: "self.matches(r'^(?:(file:/|hdfs:/|viewfs:/|s3a://).*[^/].*)$')"
                      maxLength: 8192
                    maxPartitions:
                      description: "The most partitions that columns' values may create: within each time partition, or else in the table. A record for one more is a dead letter. Default: 10000."
                      maximum: 1000000.0
                      minimum: 1.0
                      type: integer
                    mode:
                      description: "append, or for a batch job overwrite, which replaces the partitions that get rows, or a table that has none. Default: append."
                      enum:
                        - append
                        - overwrite
                      type: string
                    partitionBy:
                      description: "The partition columns, outermost first."
                      items:
                        properties:
                          name:
                            description: "The partition column's name. Without timeFormat, the selected column whose value it takes."
                            type: string
                            x-kubernetes-validations:
                              - message: "starts with '_', and readers skip such folders. Choose another name."
                                rule: '!self.startsWith(''_'')'
                            maxLength: 256
                          timeFormat:
                            description: "Formats the event time, such as yyyy-MM-dd or HH. Together, the formats must run unbroken from the year down."
                            type: string
                            x-kubernetes-validations:
                              - message: "is not a partition's time format. Build it from yyyy, MM (month), dd, HH and mm (minute), as in yyyy-MM-dd."
                                rule: "self.matches(r'^(?:(yyyy|MM|dd|HH|mm|[-_./: ]|\\x27[\\w-]+\\x27)+)$')"
                            maxLength: 256
                        required:
                          - name
                        type: object
                      maxItems: 32
                      type: array
                      x-kubernetes-validations:
                        - message: has a name twice. Remove one.
                          rule: "self.all(a, self.exists_one(b, b.name == a.name))"
                    table:
                      description: "The table, as database.table. It and its database are created if missing."
                      type: string
                      x-kubernetes-validations:
                        - message: "is not a table name. Write database.table, in letters, digits and '_'."
                          rule: "self.trim().matches(r'^(?:(?:(\\w{1,128})\\.)?(\\w{1,115}))$')"
                      maxLength: 8192
                    tableProperties:
                      additionalProperties:
                        type: string
                      description: Properties to set on the table.
                      type: object
                      x-kubernetes-validations:
                        - message: "holds a password or another secret, and anyone who may read the resource would see it. Remove it."
                          rule: "self.all(k, !k.matches(r'^(?:(?i).*(password|passphrase|secret|secret[._]key|secret[._]access[._]key|jaas[._]config|keystore\\.key|session[._]token|account\\.key\\..*|user\\.info))$'))"
                        - message: "holds a property that would change how the table is kept: hiveingestion.*, transactional*, external or storage_handler. Remove it."
                          rule: "self.all(k, !k.matches(r'^(?:(?i)hiveingestion\\..*|transactional.*|external|storage_handler)$'))"
                      maxProperties: 512
                    visibility:
                      description: "When a time partition appears in the metastore: commit, with its first rows, or finish, with its _SUCCESS. Default: commit."
                      enum:
                        - commit
                        - finish
                      type: string
                  required:
                    - table
                  type: object
                  x-kubernetes-validations:
                    - fieldPath: .visibility
                      message: "is finish, but only time partitions are ever finished. Remove it, or give a partitionBy a timeFormat."
                      rule: "!has(self.visibility) || self.visibility != 'finish' || has(self.partitionBy) && self.partitionBy.exists(p, has(p.timeFormat))"
                source:
                  description: "Where the records come from, and how to read them."
                  properties:
                    avro:
                      description: Where the schemas of the avro format are.
                      properties:
                        schema:
                          description: "An Avro schema, as JSON text. Alone, it is the one that every message is written in. With schemaRegistry, it gives the columns, defaults and aliases."
                          type: string
                        schemaRegistry:
                          description: The registry that holds the schemas of messages in the Confluent wire format.
                          properties:
                            caCertificates:
                              description: "The certificates to trust for https, as PEM text. Default: those that Java trusts."
                              type: string
                            password:
                              description: That user's password. A changed value replaces the pods.
                              properties:
                                key:
                                  description: The key in that Secret.
                                  type: string
                                name:
                                  description: A Secret in the resource's namespace.
                                  type: string
                                  x-kubernetes-validations:
                                    - message: "is not the name of an object in this namespace. Use lower-case letters, digits, '-' and '.'."
                                      rule: "self.matches(r'^(?:[a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?)$')"
                                  maxLength: 8192
                              required:
                                - key
                                - name
                              type: object
                            subject:
                              description: "The subject whose latest version gives the columns, if neither they nor a schema are given. Default: <topic>-value."
                              type: string
                            url:
                              description: "Its URL, such as https://registry:8081. Several, separated by commas, are tried in order."
                              type: string
                              x-kubernetes-validations:
                                - message: "is not a URL. Write it like https://registry:8081, and give any login as username and password."
                                  rule: "self.trim().matches(r'^(?:https?://[\\w.:\\[\\]-]+(/[\\w.:~%/-]*)?(\\s*,\\s*https?://[\\w.:\\[\\]-]+(/[\\w.:~%/-]*)?)*)$')"
                              maxLength: 8192
                            username:
                              description: "The user or API key, for basic authentication."
                              type: string
                          required:
                            - url
                          type: object
                          x-kubernetes-validations:
                            - fieldPath: .password
                              message: "Give both username and password, or neither."
                              rule: has(self.username) == has(self.password)
                      type: object
                      x-kubernetes-validations:
                        - message: "Give avro.schema, avro.schemaRegistry, or both."
                          rule: has(self.schema) || has(self.schemaRegistry)
                    canal:
                      description: Options of the canal format.
                      properties:
                        tablePattern:
                          description: "A Java regular expression that matches the whole of 'table' or 'database.table'. Changes of other tables are skipped. Default: all tables."
                          type: string
                      type: object
                    columns:
                      description: "The columns to read from each Kafka record. Other fields are skipped. For avro, the default is all fields of the schema."
                      items:
                        properties:
                          comment:
                            description: The column's comment in the Hive table.
                            type: string
                          metadata:
                            description: Takes the value from the Kafka record instead of from a field. The change formats also give database and table.
                            enum:
                              - database
                              - headers
                              - key
                              - offset
                              - partition
                              - table
                              - timestamp
                              - topic
                            type: string
                          name:
                            description: "The column's name. It takes the field of that name, or else one that differs only in letter case, '_' or '-'."
                            type: string
                          numberFormat:
                            description: "How a number in text is written, shown on 1234.5: '1,234.5', '1.234,5' or '1 234,5'. Default: no grouping, and a point."
                            type: string
                          path:
                            description: "The nested or differently named field to read, such as actor.login or items[0].sku."
                            type: string
                          required:
                            description: "Makes a record without a value for this column a dead letter. Default: false."
                            type: boolean
                          timeFormat:
                            description: "How an unusual time is written: a Java pattern such as dd/MM/yyyy HH:mm, or epochSeconds, epochMillis, epochMicros or epochNanos."
                            type: string
                          type:
                            description: "A type in Flink or Hive spelling, such as BIGINT, DECIMAL(10,2), ARRAY<STRING> or STRUCT<city:STRING>."
                            type: string
                        required:
                          - name
                          - type
                        type: object
                        x-kubernetes-validations:
                          - fieldPath: .path
                            message: cannot go with metadata. Remove one of the two.
                            rule: '!has(self.path) || !has(self.metadata)'
                      type: array
                      maxItems: 4096
                    csv:
                      description: Options of the csv format.
                      properties:
                        delimiter:
                          description: "The text between two fields. Default: a comma."
                          type: string
                        encoding:
                          description: "The character set, such as GBK, windows-1252 or UTF-16LE. Default: UTF-8."
                          type: string
                        escape:
                          description: "A character that takes the special meaning from the next one, such as a backslash. Default: none."
                          type: string
                        nullText:
                          description: "The text that stands for NULL when it is not quoted. Default: none."
                          type: string
                        quote:
                          description: "The character around a field that holds the delimiter or a line end, or '' for none. Default: a double quote."
                          type: string
                      type: object
                    debezium:
                      description: Options of the debezium format.
                      properties:
                        tablePattern:
                          description: "A Java regular expression that matches the whole of 'table' or 'database.table'. Changes of other tables are skipped. Default: all tables."
                          type: string
                      type: object
                    eventTime:
                      description: Which time a record belongs to.
                      properties:
                        column:
                          description: "A TIMESTAMP or DATE source column. A record in which it is NULL is a dead letter. Default: cdc_time for changes, the scheduled time in a batch job, and else the Kafka timestamp."
                          type: string
                        idleTimeout:
                          description: "How long a Kafka partition that is read to its end may be silent before it stops holding that time back. Default: 10m."
                          type: string
                          x-kubernetes-validations:
                            - message: "is not a length of time. Use whole numbers with units, such as 10s, 1m30s or 2h."
                              rule: "self.trim().matches(r'^(?:(?i)(\\d{1,9} ?(ns|nanos?|us|micros?|ms|millis?|s|secs?|m|mins?|h|hr|hours?|d|days?|w|wk|weeks?) ?){1,5})$')"
                            - message: is too short. Use 1s or more.
                              rule: "!self.matches(r'^(?:(\\d{1,6}(ms|s|m|h))+)$') || duration(self) >= duration('1s')"
                          maxLength: 8192
                        maxDelay:
                          description: "How far out of order records may come. The time that the table is complete through trails the records by this much. Default: 1m."
                          type: string
                          x-kubernetes-validations:
                            - message: "is not a length of time. Use whole numbers with units, such as 10s, 1m30s or 2h."
                              rule: "self.trim().matches(r'^(?:(?i)(\\d{1,9} ?(ns|nanos?|us|micros?|ms|millis?|s|secs?|m|mins?|h|hr|hours?|d|days?|w|wk|weeks?) ?){1,5})$')"
                          maxLength: 8192
                      type: object
                    format:
                      description: "The format of a record's value. Default: json."
                      enum:
                        - avro
                        - canal
                        - csv
                        - debezium
                        - json
                        - maxwell
                        - raw
                      type: string
                    hive:
                      description: "The Hive table or query to read, which makes the ingestion a batch job."
                      properties:
                        query:
                          description: "A Flink SQL query over the metastore's tables, which may group, de-duplicate and join."
                          type: string
                        table:
                          description: "The table to read, as database.table. Give this or query."
                          type: string
                          x-kubernetes-validations:
                            - message: "is not a table name. Write database.table, in letters, digits and '_'."
                              rule: "self.trim().matches(r'^(?:(?:(\\w{1,128})\\.)?(\\w{1,115}))$')"
                          maxLength: 8192
                      type: object
                      x-kubernetes-validations:
                        - message: Give either table or query.
                          rule: has(self.table) != has(self.query)
                    kafka:
                      description: The Kafka topics to read. Give this or hive.
                      properties:
                        bootstrapServers:
                          description: "The brokers, as host:port, separated by commas."
                          type: string
                          x-kubernetes-validations:
                            - message: "is not an address. Write it like kafka:9092, with commas between several."
                              rule: "self.trim().matches(r'^(?:(\\w+://)?[\\w.\\-\\[\\]:%]+:\\d{1,5}(\\s*,\\s*(\\w+://)?[\\w.\\-\\[\\]:%]+:\\d{1,5})*)$')"
                          maxLength: 8192
                        groupId:
                          description: "The consumer group that is told the committed offsets, for lag tools, and whose offsets startFrom: group takes. Default: hive-ingestion-<sink.table>."
                          type: string
                        properties:
                          additionalProperties:
                            type: string
                          description: More settings for the Kafka client. Secrets are refused.
                          type: object
                          x-kubernetes-validations:
                            - message: "holds a password or another secret, and anyone who may read the resource would see it. Put it in a Secret, and name that in secretProperties."
                              rule: "self.all(k, !k.matches(r'^(?:(?i).*(password|passphrase|secret|secret[._]key|secret[._]access[._]key|jaas[._]config|keystore\\.key|session[._]token|account\\.key\\..*|user\\.info))$'))"
                            - message: "holds a setting that the job makes itself: bootstrap.servers, group.id, isolation.level, auto.offset.reset, enable.auto.commit, allow.auto.create.topics or a deserializer. Remove it."
                              rule: "self.all(k, !k.matches(r'^(?:bootstrap\\.servers|group\\.id|isolation\\.level|auto\\.offset\\.reset|enable\\.auto\\.commit|allow\\.auto\\.create\\.topics|(key|value)\\.deserializer)$'))"
                          maxProperties: 512
                        reset:
                          description: "Moves a table that has a commit log to another place in the topics, or to another cluster."
                          properties:
                            id:
                              description: Any text. The reset applies once for each new value.
                              type: string
                            startFrom:
                              description: "Where to go on: earliest, latest, group, or a time. Records that are read again become rows again."
                              type: string
                              x-kubernetes-validations:
                                - message: "is not a place to start. Use earliest, latest, group, or a time such as 2025-03-09T14:00:00Z."
                                  rule: "self.trim().matches(r'^(?:(?i)earliest|latest|group|\\d{4}-\\d\\d-\\d\\d([t ]\\d\\d:\\d\\d.*)?)$')"
                              maxLength: 8192
                            startOffsets:
                              additionalProperties:
                                additionalProperties:
                                  type: integer
                                type: object
                              description: "Instead of startFrom, the next offset to read in each partition of each topic."
                              type: object
                          required:
                            - id
                          type: object
                          x-kubernetes-validations:
                            - fieldPath: .startOffsets
                              message: cannot go with startFrom. Remove one of the two.
                              rule: '!has(self.startFrom) || !has(self.startOffsets)'
                            - fieldPath: .startFrom
                              message: "is missing. Add it, or startOffsets."
                              rule: has(self.startFrom) || has(self.startOffsets)
                        sasl:
                          description: "Logs in with a password, or by Kerberos. A changed Secret replaces the pods."
                          properties:
                            mechanism:
                              description: "As the brokers' listener has it. GSSAPI logs in by hive.kerberos. Default: SCRAM-SHA-512."
                              enum:
                                - GSSAPI
                                - PLAIN
                                - SCRAM-SHA-256
                                - SCRAM-SHA-512
                              type: string
                            password:
                              description: "That user's password. Required, but not with GSSAPI."
                              properties:
                                key:
                                  description: The key in that Secret.
                                  type: string
                                name:
                                  description: A Secret in the resource's namespace.
                                  type: string
                                  x-kubernetes-validations:
                                    - message: "is not the name of an object in this namespace. Use lower-case letters, digits, '-' and '.'."
                                      rule: "self.matches(r'^(?:[a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?)$')"
                                  maxLength: 8192
                              required:
                                - key
                                - name
                              type: object
                            username:
                              description: "The user or API key. Required, but not with GSSAPI."
                              type: string
                          type: object
                          x-kubernetes-validations:
                            - fieldPath: .username
                              message: "Give username and password, or for the mechanism GSSAPI neither."
                              rule: has(self.username) != (has(self.mechanism) && self.mechanism == 'GSSAPI')
                            - fieldPath: .password
                              message: "Give username and password, or for the mechanism GSSAPI neither."
                              rule: has(self.password) != (has(self.mechanism) && self.mechanism == 'GSSAPI')
                        secretProperties:
                          additionalProperties:
                            properties:
                              key:
                                description: The key in that Secret.
                                type: string
                              name:
                                description: A Secret in the resource's namespace.
                                type: string
                                x-kubernetes-validations:
                                  - message: "is not the name of an object in this namespace. Use lower-case letters, digits, '-' and '.'."
                                    rule: "self.matches(r'^(?:[a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?)$')"
                                maxLength: 256
                            required:
                              - key
                              - name
                            type: object
                          description: "Settings for the Kafka client whose values are in Secrets, such as sasl.jaas.config. A changed value replaces the pods."
                          type: object
                          x-kubernetes-validations:
                            - message: "holds a setting that the job makes itself: bootstrap.servers, group.id, isolation.level, auto.offset.reset, enable.auto.commit, allow.auto.create.topics or a deserializer. Remove it."
                              rule: "self.all(k, !k.matches(r'^(?:bootstrap\\.servers|group\\.id|isolation\\.level|auto\\.offset\\.reset|enable\\.auto\\.commit|allow\\.auto\\.create\\.topics|(key|value)\\.deserializer)$'))"
                          maxProperties: 512
                        startFrom:
                          description: "Where to begin: earliest, latest, group (where groupId has left off), or a time such as 2025-03-09T14:00:00Z. Used only while the table has no commit log, and required if it then has data. Default: earliest."
                          type: string
                          x-kubernetes-validations:
                            - message: "is not a place to start. Use earliest, latest, group, or a time such as 2025-03-09T14:00:00Z."
                              rule: "self.trim().matches(r'^(?:(?i)earliest|latest|group|\\d{4}-\\d\\d-\\d\\d([t ]\\d\\d:\\d\\d.*)?)$')"
                          maxLength: 8192
                        startOffsets:
                          additionalProperties:
                            additionalProperties:
                              type: integer
                            type: object
                          description: "Instead of startFrom, the next offset to read in each partition of each topic, as in {orders: {'0': 120, '1': 98}}."
                          type: object
                        tls:
                          description: "Connects by TLS. {} is enough if Java trusts the brokers' certificates. A changed Secret replaces the pods."
                          properties:
                            ca:
                              description: "The certificates that the brokers' must be signed by, as PEM, such as ca.crt. Default: those that Java trusts."
                              properties:
                                key:
                                  description: The key in that Secret.
                                  type: string
                                name:
                                  description: A Secret in the resource's namespace.
                                  type: string
                                  x-kubernetes-validations:
                                    - message: "is not the name of an object in this namespace. Use lower-case letters, digits, '-' and '.'."
                                      rule: "self.matches(r'^(?:[a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?)$')"
                                  maxLength: 8192
                              required:
                                - key
                                - name
                              type: object
                            certificate:
                              description: "For mutual TLS, the job's certificate and any intermediate ones, as PEM, such as tls.crt or user.crt."
                              properties:
                                key:
                                  description: The key in that Secret.
                                  type: string
                                name:
                                  description: A Secret in the resource's namespace.
                                  type: string
                                  x-kubernetes-validations:
                                    - message: "is not the name of an object in this namespace. Use lower-case letters, digits, '-' and '.'."
                                      rule: "self.matches(r'^(?:[a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?)$')"
                                  maxLength: 8192
                              required:
                                - key
                                - name
                              type: object
                            key:
                              description: "That certificate's private key, as PEM with no passphrase, such as tls.key or user.key: RSA or EC, in PKCS#1 or PKCS#8."
                              properties:
                                key:
                                  description: The key in that Secret.
                                  type: string
                                name:
                                  description: A Secret in the resource's namespace.
                                  type: string
                                  x-kubernetes-validations:
                                    - message: "is not the name of an object in this namespace. Use lower-case letters, digits, '-' and '.'."
                                      rule: "self.matches(r'^(?:[a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?)$')"
                                  maxLength: 8192
                              required:
                                - key
                                - name
                              type: object
                          type: object
                          x-kubernetes-validations:
                            - fieldPath: .key
                              message: "Give both certificate and key, or neither."
                              rule: has(self.certificate) == has(self.key)
                        topicPattern:
                          description: "A Java regular expression that matches the whole name of each topic to read, future ones too."
                          type: string
                        topics:
                          description: The topics to read. Give this or topicPattern.
                          items:
                            type: string
                            maxLength: 256
                          type: array
                          x-kubernetes-validations:
                            - message: "holds what is not a topic name. Use letters, digits, '.', '_' and '-', or topicPattern."
                              rule: "self.all(t, t.matches(r'^(?:[\\w.-]{1,249})$'))"
                          maxItems: 4096
                      required:
                        - bootstrapServers
                      type: object
                      x-kubernetes-validations:
                        - fieldPath: .topics
                          message: "Give either topics, such as [orders], or topicPattern."
                          rule: (has(self.topics) && size(self.topics) > 0) != has(self.topicPattern)
                        - fieldPath: .startOffsets
                          message: cannot go with startFrom. Remove one of the two.
                          rule: '!has(self.startFrom) || !has(self.startOffsets)'
                    maxwell:
                      description: Options of the maxwell format.
                      properties:
                        tablePattern:
                          description: "A Java regular expression that matches the whole of 'table' or 'database.table'. Changes of other tables are skipped. Default: all tables."
                          type: string
                      type: object
                  type: object
                  x-kubernetes-validations:
                    - message: "Give either kafka, for a stream, or hive, for a batch job."
                      rule: has(self.kafka) != has(self.hive)
                    - fieldPath: .columns
                      message: "is empty. List the columns, such as {name: id, type: BIGINT}."
                      rule: '!has(self.kafka) || has(self.avro) || has(self.columns) && size(self.columns) > 0'
                    - fieldPath: .columns
                      message: "is for Kafka records: a table or a query has its own. Remove it, and choose columns with spec.select."
                      rule: '!has(self.hive) || !has(self.columns) || size(self.columns) == 0'
                    - fieldPath: .format
                      message: "is for Kafka records: a table has its own. Remove it."
                      rule: '!has(self.hive) || !has(self.format) || self.format == ''json'''
                    - fieldPath: .csv
                      message: "has no effect on another format. Set 'format: csv', or remove it."
                      rule: '!has(self.csv) || has(self.format) && self.format == ''csv'''
                    - fieldPath: .avro
                      message: "has no effect on another format. Set 'format: avro', or remove it."
                      rule: '!has(self.avro) || has(self.format) && self.format == ''avro'''
                    - fieldPath: .avro
                      message: "Give avro.schema, avro.schemaRegistry, or both."
                      rule: has(self.avro) || !has(self.format) || self.format != 'avro'
                    - fieldPath: .debezium
                      message: "has no effect on another format. Set 'format: debezium', or remove it."
                      rule: '!has(self.debezium) || has(self.format) && self.format == ''debezium'''
                    - fieldPath: .canal
                      message: "has no effect on another format. Set 'format: canal', or remove it."
                      rule: '!has(self.canal) || has(self.format) && self.format == ''canal'''
                    - fieldPath: .maxwell
                      message: "has no effect on another format. Set 'format: maxwell', or remove it."
                      rule: '!has(self.maxwell) || has(self.format) && self.format == ''maxwell'''
                    - fieldPath: .columns
                      message: "must have one column without metadata, in which format raw puts the whole message."
                      rule: "!has(self.columns) || !has(self.format) || self.format != 'raw' || self.columns.exists_one(c, !has(c.metadata))"
                    - fieldPath: .columns
                      message: "has a path, and the formats csv and raw have no names. Remove it."
                      rule: "!has(self.columns) || !has(self.format) || !(self.format in ['csv', 'raw']) || self.columns.all(c, !has(c.path))"
                    - fieldPath: .columns
                      message: "has metadata that only the formats debezium, canal and maxwell know. Use one of them, or a path."
                      rule: "!has(self.columns) || has(self.format) && self.format in ['debezium', 'canal', 'maxwell'] || self.columns.all(c, !has(c.metadata) || !(c.metadata in ['database', 'table']))"
                suspend:
                  description: "Stops the job and keeps its place. A schedule starts no more runs. Default: false."
                  type: boolean
                timeZone:
                  description: "The zone of partition values, of TIMESTAMP columns and of times written without an offset, such as Asia/Shanghai. Required with time partitions, and then fixed. Default: UTC."
                  type: string
                  x-kubernetes-validations:
                    - message: is not a time zone. Use a name such as UTC or Asia/Shanghai.
                      rule: "self.matches(r'^(?:Z|(UTC|GMT|UT)?([+-][\\d:]+)?)$') || timestamp('2000-01-01T00:00:00Z').getHours(self) >= 0"
                  maxLength: 8192
                unnest:
                  description: "Makes one row of each element of an array. An empty array gives one row, with NULL."
                  properties:
                    as:
                      description: "The name of the element in expressions, such as item."
                      type: string
                    column:
                      description: A source column whose type is an ARRAY.
                      type: string
                  required:
                    - as
                    - column
                  type: object
                where:
                  description: A Flink SQL condition. Records for which it is not true are counted as filtered.
                  type: string
              required:
                - hive
                - sink
                - source
              type: object
              x-kubernetes-validations:
                - fieldPath: .hive.kerberos
                  message: "is missing, and the mechanism GSSAPI logs in to Kafka by it. Add it, with principal, keytab and krb5Conf."
                  rule: has(self.hive.kerberos) || !has(self.source.kafka) || !has(self.source.kafka.sasl) || !has(self.source.kafka.sasl.mechanism) || self.source.kafka.sasl.mechanism != 'GSSAPI'
                - fieldPath: .timeZone
                  message: "is missing, and the time partitions depend on it. Add one, such as UTC or Asia/Shanghai."
                  rule: "has(self.timeZone) || !has(self.sink.partitionBy) || self.sink.partitionBy.all(p, !has(p.timeFormat))"
                - fieldPath: .schedule
                  message: "is for a batch job, and a stream never stops. Remove it."
                  rule: '!has(self.schedule) || has(self.source.hive)'
                - fieldPath: .sink.mode
                  message: "is overwrite, which is for a batch job. Remove it."
                  rule: '!has(self.sink.mode) || self.sink.mode != ''overwrite'' || has(self.source.hive)'
                - fieldPath: .runtime.highAvailability
                  message: "is for a stream: a batch job has no JobManager, and is tried again. Remove it."
                  rule: '!has(self.source.hive) || !has(self.runtime) || !has(self.runtime.highAvailability) || !self.runtime.highAvailability'
                - fieldPath: .deadLetters.retryId
                  message: "is for a stream: a batch job's source is still there. Remove it, and run the job again."
                  rule: '!has(self.source.hive) || !has(self.deadLetters) || !has(self.deadLetters.retryId)'
            status:
              properties:
                conditions:
                  description: "Ready is true while a stream is committing or caught up, once a batch job has succeeded, and for a schedule unless it is in trouble. LastRunSucceeded keeps how the last batch run ended. A stream also has FewDeadLetters, NoRecordsLost and PartitionsFinishing, and StandbyReady with highAvailability."
                  items:
                    properties:
                      lastTransitionTime:
                        type: string
                      message:
                        type: string
                      observedGeneration:
                        type: integer
                      reason:
                        type: string
                      status:
                        type: string
                      type:
                        type: string
                    type: object
                  type: array
                observedGeneration:
                  description: The generation of the spec that this status is about.
                  type: integer
                parallelism:
                  description: "The parallelism of that spec, for autoscalers."
                  type: integer
                phase:
                  description: The state in a word. The Ready condition gives the cause.
                  enum:
                    - Degraded
                    - Failed
                    - Pending
                    - Running
                    - Succeeded
                    - Suspended
                  type: string
                progress:
                  description: "How far the table has got, as the job last reported it."
                  properties:
                    completeThrough:
                      description: "Every record before this time is committed, but for those later than maxDelay."
                      type: string
                    counts:
                      description: What has become of all records since the table's first commit.
                      properties:
                        control:
                          description: "Records that carry no data, such as tombstones."
                          type: integer
                        deadLetters:
                          description: Records written to the dead-letter table.
                          type: integer
                        filtered:
                          description: Records that 'where' or 'tablePattern' left out.
                          type: integer
                        late:
                          description: Rows that were added to a partition after it was finished.
                          type: integer
                        lost:
                          description: Offsets that Kafka deleted before they were read.
                          type: integer
                        nulledPartitionValues:
                          description: "Rows with a partition value that Hive reads as NULL, such as the empty string."
                          type: integer
                        records:
                          description: Records read.
                          type: integer
                        rows:
                          description: Rows written to the table.
                          type: integer
                      type: object
                    heldBackBy:
                      description: "The Kafka partition that holds completeThrough back, such as orders-3."
                      type: string
                    lag:
                      description: Offsets that Kafka holds beyond the last commit.
                      type: integer
                    lastCommit:
                      description: When records were last committed.
                      type: string
                    retry:
                      description: The latest retry of the dead letters.
                      properties:
                        done:
                          description: Whether it is committed. Until then the counts are 0.
                          type: boolean
                        id:
                          description: Its spec.deadLetters.retryId.
                          type: string
                        records:
                          description: The dead letters that it read.
                          type: integer
                        recovered:
                          description: "Those of them that became rows, and left the dead-letter table."
                          type: integer
                      type: object
                    unknownFields:
                      description: "Fields that no column takes, from a sample of the records."
                      properties:
                        fields:
                          description: "The 30 that appeared last, the latest first."
                          items:
                            properties:
                              name:
                                description: "The field's path, such as geo.zip."
                                type: string
                              records:
                                description: How many of the sampled records had it.
                                type: integer
                              since:
                                description: When it was first seen.
                                type: string
                            type: object
                          type: array
                        sampled:
                          description: How many records were looked at since the job started.
                          type: integer
                      type: object
                    warnings:
                      description: Trouble that does not stop the commits.
                      items:
                        properties:
                          kind:
                            enum:
                              - FINISH_FAILING
                              - RECORDS_LOST
                              - TOO_MANY_DEAD_LETTERS
                            type: string
                          message:
                            type: string
                        type: object
                      type: array
                  type: object
                selector:
                  description: "Selects the pods that read and write, for autoscalers."
                  type: string
                work:
                  description: Tells a batch job's new spec from one that was only suspended or resumed.
                  properties:
                    generation:
                      description: The generation at which that last changed.
                      type: integer
                    hash:
                      description: A hash of the spec without suspend.
                      type: string
                  type: object
              type: object
          type: object
      served: true
      storage: true
      subresources:
        scale:
          labelSelectorPath: .status.selector
          specReplicasPath: .spec.runtime.parallelism
          statusReplicasPath: .status.parallelism
        status: {}


---
# Source: hive-ingestion/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: hive-ingestion-operator
rules:
  - apiGroups: [hiveingestion.io]
    resources: [hiveingestions]
    verbs: [list, watch]
  - apiGroups: [hiveingestion.io]
    resources: [hiveingestions/status]
    verbs: [patch]
  - apiGroups: [""]
    resources: [pods]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [events]
    verbs: [create]
  # To see that a Secret which a resource names has changed. It cannot list them.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get]
  # It does not patch, but must have the right in order to give it for a leader's ConfigMap.
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [get, list, watch, create, update, delete, patch]
  - apiGroups: [""]
    resources: [services, serviceaccounts]
    verbs: [get, list, watch, create, update, delete]
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [get, list, watch, create, update, delete]
  - apiGroups: [batch]
    resources: [jobs, cronjobs]
    verbs: [get, list, watch, create, update, delete]
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [get, list, watch, create, update, delete]
  # For highAvailability. Without bind and escalate, it can give no right that it lacks itself.
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [roles, rolebindings]
    verbs: [get, list, watch, create, update, delete]
---
# Source: hive-ingestion/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: hive-ingestion-operator
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: hive-ingestion-operator
subjects:
  - kind: ServiceAccount
    name: hive-ingestion-operator
    namespace: "hive-ingestion"
---
# Source: hive-ingestion/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: hive-ingestion-election
  namespace: "hive-ingestion"
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [hive-ingestion-operator]
    verbs: [get, update, patch]
---
# Source: hive-ingestion/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: hive-ingestion-election
  namespace: "hive-ingestion"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: hive-ingestion-election
subjects:
  - kind: ServiceAccount
    name: hive-ingestion-operator
    namespace: "hive-ingestion"

---
# Source: hive-ingestion/templates/operator.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: hive-ingestion-operator
  namespace: "hive-ingestion"
spec:
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app.kubernetes.io/name: hive-ingestion-operator
  template:
    metadata:
      labels:
        # Each job's NetworkPolicy admits the operator by this label.
        app.kubernetes.io/name: hive-ingestion-operator
    spec:
      serviceAccountName: hive-ingestion-operator
      enableServiceLinks: false
      containers:
        - name: operator
          image: "localhost/hive-ingestion/operator:0.1.0"
          imagePullPolicy: IfNotPresent
          env:
            - name: OPERATOR_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
            - name: JOB_IMAGE
              value: "localhost/hive-ingestion/job-runtime:0.1.0"
            - name: LEADER_ELECTION
              value: "true"
            - name: STATUS_INTERVAL
              value: "10s"
          ports:
            - {name: metrics, containerPort: 8080}
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 3
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            initialDelaySeconds: 30
            timeoutSeconds: 5
            failureThreshold: 12
          resources:
            limits:
              memory: 256Mi
            requests:
              cpu: 100m
              memory: 256Mi
          securityContext:
            runAsNonRoot: true
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {}}
