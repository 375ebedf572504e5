package io.hiveingestion.runtime.decode;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveingestion.runtime.Outcome;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DebeziumValuesTest {
  private static final String DECIMAL =
      "'type':'bytes','name':'org.apache.kafka.connect.data.Decimal','parameters':{'scale':'2'}";

  /** The first column names the field's schema, and is empty for a message without one. */
  @ParameterizedTest(name = "{2} as {0} into {1}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          decimal                   | DECIMAL(7,2)  | 'B88='                        | 19.99
          decimal                   | DECIMAL(7,2)  | '+DE='                        | -19.99
          decimal                   | DECIMAL(7,2)  | '1234'                        | -26588.24
          decimal                   | DECIMAL(7,2)  | 12.5                          | 12.50
          decimal                   | DOUBLE        | 'B88='                        | 19.99
          decimal                   | STRING        | 'B88='                        | 19.99
          decimal                   | DECIMAL(7,2)  | null                          | NULL
          decimals                  | ARRAY<DOUBLE> | ['B88=',null]                 | [19.99, NULL]
          nested                    | ROW<a_b DOUBLE> | {'aB':'B88='}               | {'a_b': 19.99}
          data.VariableScaleDecimal | DECIMAL(7,4)  | {'scale':4,'value':'erg='}    | 3.1416
          data.Bits                 | BIGINT        | 'xwcAAAAAAAA='                | 1991
          string                    | DECIMAL(7,2)  | '1234'                        | 1234.00
          bytes                     | BYTES         | '/wBB'                        | \\xFF\\x00A
          time.Date                 | DATE          | 20156                         | 2025-03-09
          time.Date                 | STRING        | -1                            | 1969-12-31
          time.Date                 | INT           | 20156                         | 20156
          time.Timestamp            | TIMESTAMP     | 1741529106789                 | 2025-03-09 14:05:06.789
          time.Timestamp            | TIMESTAMP_LTZ | 1741529106789                 | 2025-03-09 14:05:06.789
          time.Timestamp            | STRING        | 0                             | 1970-01-01 00:00:00
          time.Timestamp            | DATE          | 1741478400000                 | 2025-03-09
          time.MicroTimestamp       | TIMESTAMP     | 1741529106789012              | 2025-03-09 14:05:06.789012
          time.MicroTimestamp       | TIMESTAMP     | -1                            | 1969-12-31 23:59:59.999999
          time.NanoTimestamp        | STRING        | 1741529106789012345           | 2025-03-09 14:05:06.789012345
          time.ZonedTimestamp       | TIMESTAMP     | '2025-03-09T14:05:06Z'        | 2025-03-09 22:05:06
          time.IsoTimestamp         | TIMESTAMP     | '2025-03-09T14:05:06Z'        | 2025-03-09 14:05:06
          time.IsoDate              | DATE          | '2025-03-09Z'                 | 2025-03-09
          time.MicroTime            | TIME          | 3723000000                    | 01:02:03
          time.Time                 | STRING        | 3723500                       | 01:02:03.5
          time.MicroTime            | STRING        | -3020399000000                | -838:59:59
          time.NanoTime             | STRING        | 1                             | 00:00:00.000000001
          int64                     | TIMESTAMP     | 1741529106789                 | 2025-03-09 22:05:06.789
                                    | DECIMAL(7,2)  | '19.99'                       | 19.99
                                    | DECIMAL(7,4)  | {'value':'erg=','scale':4}    | 3.1416
                                    | DATE          | 20156                         | 2025-03-09
                                    | TIMESTAMP     | 1741529106789012              | 2025-03-09 14:05:06.789012
                                    | TIMESTAMP_LTZ | 1741529106789                 | 2025-03-09 22:05:06.789
                                    | TIMESTAMP     | '2025-03-09T14:05:06Z'        | 2025-03-09 22:05:06
          """)
  void keepsTheValue(String schema, String type, String json, String expected) {
    Outcome outcome = convert(schema, "v " + type, json);

    assertThat(outcome.deadLetters).isEmpty();
    assertThat(outcome.rows()).containsExactly(expected);
  }

  @ParameterizedTest(name = "{2} as {0} into {1}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
                                    | DECIMAL(7,2) | 'B88='                              | decimal.handling.mode
                                    | DOUBLE       | '1234'                              | decimal.handling.mode
                                    | TIMESTAMP    | 1741529106                          | more than one time
                                    | DATE         | 20250309                            | more than one time
                                    | TIME         | 3723500                             | is not a TIME
          decimal                   | DECIMAL(7,1) | 'B88='                              | would be rounded
          decimal                   | DECIMAL(7,2) | ''                                  | is not a decimal
          data.VariableScaleDecimal | STRING       | {'scale':2000000000,'value':'AQ=='} | is not a decimal
          bytes                     | INT          | '1234'                              | Use BYTES
          string                    | BYTES        | 'ff00'                              | binary.handling.mode
          time.Date                 | DATE         | 2147483647                          | is not a time
          time.Timestamp            | DATE         | 1741529106789                       | has a time of day
          time.MicroTimestamp       | TIMESTAMP    | 9223372036825200000                 | outside the years
          time.MicroTime            | TIME         | 90000000000                         | is not a TIME
          """)
  void refusesWhatWouldChange(String schema, String type, String json, String cause) {
    assertThat(convert(schema, "v " + type, json).deadLetters)
        .singleElement()
        .asString()
        .containsPattern("^[A-Z_]+ v: ")
        .contains(cause);
  }

  @ParameterizedTest
  @CsvSource({"epochMillis, 1970-01-01 00:00:01", "epochSeconds, 1970-01-01 08:16:40"})
  void withoutASchemaTheTimeFormatGivesTheUnit(String format, String expected) {
    assertThat(
            convert(null, "{name: v, type: TIMESTAMP, timeFormat: " + format + "}", "1000").rows())
        .containsExactly(expected);
  }

  private static Outcome convert(String schema, String column, String json) {
    String change = "{'op':'c','ts_ms':1741529106789,'after':{'v':" + json + "}}";
    return ChangeTest.run(
        ChangeTest.spec("debezium", column)
            .with("timeZone", "Asia/Shanghai")
            .select(column.equals("v TIME") ? "CAST(v AS STRING) AS v" : "v"),
        schema == null
            ? change
            : "{'schema':{'fields':[{'field':'after','fields':[{'field':'v',%s}]}]},'payload':%s}"
                .formatted(spelled(schema), change));
  }

  private static String spelled(String schema) {
    return switch (schema) {
      case "decimal" -> DECIMAL;
      case "decimals" -> "'type':'array','items':{" + DECIMAL + "}";
      case "nested" -> "'type':'struct','fields':[{'field':'aB'," + DECIMAL + "}]";
      default -> (schema.contains(".") ? "'name':'io.debezium." : "'type':'") + schema + "'";
    };
  }
}
