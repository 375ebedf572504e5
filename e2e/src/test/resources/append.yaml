apiVersion: hiveingestion.io/v1alpha1
kind: HiveIngestion
metadata:
  name: append
spec:
  source:
    hive: {table: raw.people}
  sink: {table: ods.appended, mode: append}
  hive: {metastoreUri: "thrift://metastore:9083"}
