# A Kafka broker at kafka:9092, with the examples' topics and sample data.
# For trying things out: it has no authentication, and its data lasts as long as its pod.
apiVersion: v1
kind: Service
metadata:
  name: kafka
  labels: {app.kubernetes.io/part-of: hive-ingestion-stack}
spec:
  selector: {app.kubernetes.io/name: kafka, app.kubernetes.io/part-of: hive-ingestion-stack}
  ports:
    - port: 9092
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: kafka
  labels: {app.kubernetes.io/part-of: hive-ingestion-stack}
spec:
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/name: kafka, app.kubernetes.io/part-of: hive-ingestion-stack}
  template:
    metadata:
      labels: {app.kubernetes.io/name: kafka, app.kubernetes.io/part-of: hive-ingestion-stack}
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
        - name: kafka
          image: localhost/hive-ingestion/sandbox:0.1.0
          imagePullPolicy: IfNotPresent
          args: [kafka, $(POD_IP), "9092", "9093"]
          workingDir: /data
          env:
            - name: POD_IP
              valueFrom: {fieldRef: {fieldPath: status.podIP}}
            - name: JDK_JAVA_OPTIONS
              value: -Xmx384m -XX:+UseSerialGC -XX:TieredStopAtLevel=1
          ports:
            - containerPort: 9092
          readinessProbe:
            exec: {command: [test, -f, /tmp/ready]}
            periodSeconds: 2
            timeoutSeconds: 5
          resources:
            requests: {cpu: 100m, memory: 640Mi}
            limits: {memory: 640Mi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
      volumes:
        - {name: data, emptyDir: {}}
