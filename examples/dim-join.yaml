# CSV scores, each joined to a Hive table that changes while the job runs.
apiVersion: hiveingestion.io/v1alpha1
kind: HiveIngestion
metadata:
  name: scores
spec:
  source:
    kafka:
      bootstrapServers: kafka:9092
      topics: [scores]
    format: csv
    columns:
      - {name: name1, type: STRING}
      - {name: scoure, type: DOUBLE}
      - {name: zoneCode, type: STRING}
  joins:
    - name: product
      table: dim.products
      keys: {user_name: name1}
  sink:
    table: ods.scores
  hive:
    metastoreUri: thrift://metastore:9083
