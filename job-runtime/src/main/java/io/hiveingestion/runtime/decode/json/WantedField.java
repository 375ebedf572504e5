package io.hiveingestion.runtime.decode.json;

import com.fasterxml.jackson.core.JsonToken;
import io.hiveingestion.runtime.decode.TextConverter;
import io.hiveingestion.runtime.row.Rejection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A field that columns want, and what the object at hand has shown for it. */
final class WantedField {
  final String name;
  final JsonReader reader;
  final List<Integer> columns;

  /** Where one column takes the field, and needs only the text of a value of that kind. */
  final @Nullable TextConverter ofStrings;

  final @Nullable TextConverter ofLiterals;
  final int column;
  final String columnName;

  long seenInObject;
  boolean exact;
  int start;
  int end;

  /** What refuses the record, unless a better key follows. */
  @Nullable Rejection objection;

  WantedField(String name, JsonReader reader, List<Integer> columns) {
    this.name = name;
    this.reader = reader;
    this.columns = columns;
    ColumnReader only = reader instanceof ColumnReader one ? one : null;
    ofStrings = only == null ? null : only.reader().converterOf(JsonToken.VALUE_STRING);
    ofLiterals = only == null ? null : converterOfLiterals(only.reader());
    column = only == null ? -1 : only.index();
    columnName = only == null ? name : only.name();
  }

  private static @Nullable TextConverter converterOfLiterals(JsonReader reader) {
    TextConverter numbers = reader.converterOf(JsonToken.VALUE_NUMBER_FLOAT);
    return Stream.of(JsonToken.VALUE_TRUE, JsonToken.VALUE_FALSE, JsonToken.VALUE_NULL)
            .allMatch(kind -> Objects.equals(reader.converterOf(kind), numbers))
        ? numbers
        : null;
  }
}
