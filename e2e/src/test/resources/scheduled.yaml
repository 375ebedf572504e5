apiVersion: hiveingestion.io/v1alpha1
kind: HiveIngestion
metadata:
  name: scheduled
spec:
  source:
    hive: {table: raw.people}
  select:
    - id
    - CAST(scheduled_time() AS STRING) AS scheduled
  sink: {table: ods.scheduled}
  hive: {metastoreUri: "thrift://metastore:9083"}
  schedule: "30 2 * * *"
  timeZone: Asia/Shanghai
