# JSON orders into a Parquet table with a partition for each hour.
apiVersion: hiveingestion.io/v1alpha1
kind: HiveIngestion
metadata:
  name: orders
spec:
  source:
    kafka:
      bootstrapServers: kafka:9092
      topics: [orders]
    format: json
    columns:
      - {name: user_id, type: STRING}
      - {name: order_amount, type: DOUBLE}
      - {name: log_ts, type: TIMESTAMP(3)}
    eventTime:
      column: log_ts
      maxDelay: 5s
  select: [user_id, order_amount]
  sink:
    table: ods.orders
    partitionBy:
      - {name: dt, timeFormat: yyyy-MM-dd}
      - {name: hr, timeFormat: HH}
  timeZone: Asia/Shanghai
  hive:
    metastoreUri: thrift://metastore:9083
