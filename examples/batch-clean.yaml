# Turns each row of a JSON table into one string, with the function in examples/functions, and
# overwrites a table in another database.
apiVersion: hiveingestion.io/v1alpha1
kind: HiveIngestion
metadata:
  name: clean-people
spec:
  source:
    hive:
      table: raw.people
  functions:
    - name: to_json
      class: example.ToJson
      jar: hdfs://hdfs:8020/examples/functions.jar
  select:
    - to_json(id, name, age, loc) AS `json`
  sink:
    table: clean.people
    mode: overwrite
  hive:
    metastoreUri: thrift://metastore:9083
  runtime:
    parallelism: 2
