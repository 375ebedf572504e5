apiVersion: hiveingestion.io/v1alpha1
kind: HiveIngestion
metadata:
  name: mistaken
spec:
  source:
    hive: {table: raw.people}
  select: [id, nmae]
  sink: {table: ods.mistaken}
  hive: {metastoreUri: "thrift://metastore:9083"}
