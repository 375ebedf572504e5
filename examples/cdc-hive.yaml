# Changes as plain JSON, one row each, with a partition for each minute of arrival.
apiVersion: hiveingestion.io/v1alpha1
kind: HiveIngestion
metadata:
  name: changes
spec:
  source:
    kafka:
      bootstrapServers: kafka:9092
      topics: [changes]
    format: json
    columns:
      - {name: op, type: STRING, required: true}
      - {name: before, type: "ROW<id INT, name STRING, area_id INT, money INT>"}
      - {name: after, type: "ROW<id INT, name STRING, area_id INT, money INT>"}
  select:
    - op
    - CASE WHEN op = 'd' THEN `before`.id ELSE `after`.id END AS id
    - CASE WHEN op <> 'd' THEN `after`.name END AS name
    - CASE WHEN op <> 'd' THEN `after`.area_id END AS area_id
    - CASE WHEN op <> 'd' THEN `after`.money END AS money
  sink:
    table: ods.changes
    columnComments: {op: 操作, id: 代号, name: 姓名, area_id: 地区, money: 金额}
    partitionBy:
      - {name: dt, timeFormat: yyyy-MM-dd}
      - {name: hr, timeFormat: HH}
      - {name: mi, timeFormat: mm}
  timeZone: Asia/Shanghai
  hive:
    metastoreUri: thrift://metastore:9083
  runtime:
    checkpointDirectory: hdfs://hdfs:8020/checkpoints/changes
