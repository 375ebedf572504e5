package io.hiveingestion.runtime.hive.read;

import io.hiveingestion.runtime.row.Value;
import org.apache.hadoop.io.Writable;

/** Does a SerDe's work: fills a row of NULLs from a record, or throws a {@code Rejection}. */
@FunctionalInterface
interface RecordParser {
  void parse(Writable record, Value row);
}
