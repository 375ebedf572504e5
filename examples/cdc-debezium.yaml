# The changes of cdc-hive.yaml, read as Debezium's. A delete keeps the whole old row.
apiVersion: hiveingestion.io/v1alpha1
kind: HiveIngestion
metadata:
  name: debezium-changes
spec:
  source:
    kafka:
      bootstrapServers: kafka:9092
      topics: [changes]
    format: debezium
    columns:
      - {name: id, type: INT, comment: 代号}
      - {name: name, type: STRING, comment: 姓名}
      - {name: area_id, type: INT, comment: 地区}
      - {name: money, type: INT, comment: 金额}
      - {name: arrived, type: TIMESTAMP_LTZ(3), metadata: timestamp}
    # These messages have no time of their own. Without this, it is the time of the change.
    eventTime: {column: arrived}
  sink:
    table: ods.debezium_changes
    partitionBy:
      - {name: dt, timeFormat: yyyy-MM-dd}
      - {name: hr, timeFormat: HH}
      - {name: mi, timeFormat: mm}
  timeZone: Asia/Shanghai
  hive:
    metastoreUri: thrift://metastore:9083
