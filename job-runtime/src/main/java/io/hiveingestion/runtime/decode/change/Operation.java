package io.hiveingestion.runtime.decode.change;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveingestion.runtime.row.Names;
import io.hiveingestion.runtime.row.Value;

/** A value of {@code cdc_op}. */
enum Operation {
  INSERT,
  UPDATE,
  DELETE,
  SNAPSHOT;

  @SuppressWarnings("ImmutableEnumChecker") // Rows only read it.
  private final byte[] text = Names.lower(name()).getBytes(UTF_8);

  void writeTo(Value into) {
    into.setBytes(text);
  }
}
