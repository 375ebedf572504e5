# An HDFS name node at hdfs://hdfs:8020, and one data node.
# For trying things out: it has no authentication, and its data lasts as long as its pod.
apiVersion: v1
kind: Service
metadata:
  name: hdfs
  labels: {app.kubernetes.io/part-of: hive-ingestion-stack}
spec:
  selector: {app.kubernetes.io/name: hdfs, app.kubernetes.io/part-of: hive-ingestion-stack}
  ports:
    - port: 8020
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: hdfs
  labels: {app.kubernetes.io/part-of: hive-ingestion-stack}
spec:
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/name: hdfs, app.kubernetes.io/part-of: hive-ingestion-stack}
  template:
    metadata:
      labels: {app.kubernetes.io/name: hdfs, app.kubernetes.io/part-of: hive-ingestion-stack}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65534
        runAsGroup: 65534
        fsGroup: 65534
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: hdfs
          image: localhost/hive-ingestion/sandbox:0.1.0
          imagePullPolicy: IfNotPresent
          args: [hdfs, $(POD_IP), "8020"]
          workingDir: /data
          env:
            - name: POD_IP
              valueFrom: {fieldRef: {fieldPath: status.podIP}}
            - name: JDK_JAVA_OPTIONS
              value: -Xmx256m -XX:+UseSerialGC -XX:TieredStopAtLevel=1
          ports:
            - containerPort: 8020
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
