package io.hiveingestion.runtime.decode;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveingestion.runtime.TestSpec;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatRulesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          json    | csv   | {delimiter: ;}      | b INT                                    | spec.source.csv
          csv     | csv   | {delimiter: '\\t'}  | b INT                                    | spec.source.csv.delimiter
          csv     | csv   | {delimiter: ''}     | b INT                                    | spec.source.csv.delimiter
          csv     | csv   | {quote: ','}        | b INT                                    | spec.source.csv.quote
          csv     | csv   | {escape: '%%'}      | b INT                                    | spec.source.csv.escape
          csv     | csv   | {}                  | {name: b, type: INT, path: c}            | spec.source.columns[1].path
          raw     | csv   | null                | b INT                                    | spec.source.columns
          json    | csv   | null                | {name: b, type: STRING, metadata: table} | spec.source.columns[1].metadata
          canal   | canal | {}                  | {name: b, type: INT, metadata: table}    | spec.source.columns[1].type
          canal   | canal | {tablePattern: '*'} | b INT                                    | spec.source.canal.tablePattern
          maxwell | canal | null                | CDC_TIME STRING                          | spec.source.columns[1].name
          """)
  void namesTheOneFieldThatIsWrong(
      String format, String owner, String options, String column, String field) {
    TestSpec spec =
        TestSpec.of("a INT", column).with("source.format", format).with("source." + owner, options);

    assertThat(spec.problems()).singleElement().asString().matches(Pattern.quote(field) + ":? .*");
  }
}
