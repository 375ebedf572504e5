# A Hive metastore at thrift://metastore:9083, with its warehouse on HDFS and the examples' tables.
# It also puts the examples' function at hdfs://hdfs:8020/examples/functions.jar.
# For trying things out: it has no authentication, and its data lasts as long as its pod.
apiVersion: v1
kind: Service
metadata:
  name: metastore
  labels: {app.kubernetes.io/part-of: hive-ingestion-stack}
spec:
  selector: {app.kubernetes.io/name: metastore, app.kubernetes.io/part-of: hive-ingestion-stack}
  ports:
    - port: 9083
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: metastore
  labels: {app.kubernetes.io/part-of: hive-ingestion-stack}
spec:
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/name: metastore, app.kubernetes.io/part-of: hive-ingestion-stack}
  template:
    metadata:
      labels: {app.kubernetes.io/name: metastore, app.kubernetes.io/part-of: hive-ingestion-stack}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65534
        runAsGroup: 65534
        fsGroup: 65534
        seccompProfile: {type: RuntimeDefault}
      initContainers:
        - name: wait-for-hdfs
          image: localhost/hive-ingestion/sandbox:0.1.0
          imagePullPolicy: IfNotPresent
          command: [bash, -c, "until (: </dev/tcp/hdfs/8020) 2>/dev/null; do sleep 1; done"]
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
      containers:
        - name: metastore
          image: localhost/hive-ingestion/sandbox:0.1.0
          imagePullPolicy: IfNotPresent
          # The namespace in the warehouse's address lets pods of other namespaces reach it too.
          args: [metastore, $(POD_IP), "9083", "hdfs://hdfs.$(NAMESPACE):8020/warehouse"]
          workingDir: /data
          env:
            - name: POD_IP
              valueFrom: {fieldRef: {fieldPath: status.podIP}}
            - name: NAMESPACE
              valueFrom: {fieldRef: {fieldPath: metadata.namespace}}
            - name: JDK_JAVA_OPTIONS
              value: -Xmx256m -XX:+UseSerialGC -XX:TieredStopAtLevel=1
          ports:
            - containerPort: 9083
          readinessProbe:
            exec: {command: [test, -f, /tmp/ready]}
            periodSeconds: 2
            timeoutSeconds: 5
          resources:
            requests: {cpu: 100m, memory: 512Mi}
            limits: {memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
      volumes:
        - {name: data, emptyDir: {}}
