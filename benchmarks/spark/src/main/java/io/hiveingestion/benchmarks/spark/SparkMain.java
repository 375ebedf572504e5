package io.hiveingestion.benchmarks.spark;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.Trigger;

/**
 * Runs a SQL script in which the view {@code records} is a topic, and writes its last query by day
 * and hour.
 */
public final class SparkMain {
  private SparkMain() {}

  /** Takes the script's path, the brokers, the topic and the folder to write. */
  public static void main(String[] arguments) throws Exception {
    Path script = Path.of(arguments[0]);
    SparkSession spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.sql.warehouse.dir", script.resolveSibling("warehouse").toString())
            // Else each task sorts its rows by partition first.
            .config("spark.sql.maxConcurrentOutputFileWriters", 20)
            // Its checks of casts and indexes cost time, and the rows are the same without them.
            .config("spark.sql.ansi.enabled", false)
            .getOrCreate();
    spark.sparkContext().setLogLevel("WARN");
    spark
        .readStream()
        .format("kafka")
        .option("kafka.bootstrap.servers", arguments[1])
        .option("subscribe", arguments[2])
        .option("startingOffsets", "earliest")
        .option("kafka.max.poll.records", 5000)
        .option("kafka.receive.buffer.bytes", 1 << 20)
        .load()
        .createTempView("records");
    List<String> statements = List.of(Files.readString(script).strip().split(";\n", -1));
    statements.subList(0, statements.size() - 1).forEach(spark::sql);
    spark
        .sql(statements.getLast())
        .writeStream()
        .format("parquet")
        .partitionBy("dt", "hr")
        .option("checkpointLocation", script.resolveSibling("checkpoints").toString())
        .trigger(Trigger.AvailableNow())
        .start(arguments[3])
        .awaitTermination();
    // All is committed, so an orderly stop is not worth waiting for.
    System.exit(0);
  }
}
