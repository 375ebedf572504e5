package io.hiveingestion.runtime.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveingestion.runtime.TestSpec;
import io.hiveingestion.runtime.row.TypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpecProblemsTest {
  @Test
  void allProblemsComeAtOnceAndNoneFollowsFromAnother() {
    TestSpec spec =
        TestSpec.of("id BIGNIT", "amount DOUBLE", "{name: ts, typ: TIMESTAMP}")
            .with("source.eventTime", "{column: tss, maxDelay: soon}")
            .where("amont > 1")
            .select("id", "id + 1 AS next_id", "amount * 2")
            .with("sink.partitionBy", "[{name: hr, timeFormat: HH}]");

    assertThat(spec.problems())
        .containsExactly(
            "spec.source.columns[2].typ: is not a field. Did you mean 'type'?",
            "spec.source.eventTime.maxDelay: 'soon' is not a length of time. Use whole numbers with units, such as 10s, 1m30s or 2h.",
            "spec.timeZone: is missing, and the time partitions depend on it. Add one, such as UTC or Asia/Shanghai.",
            "spec.source.columns[0].type: 'BIGNIT' is not a type. Did you mean 'BIGINT'?",
            "spec.source.eventTime.column: 'tss' is not a source column. Did you mean 'ts'?",
            "spec.where: 'amont' is not a source column. Did you mean 'amount'?",
            "spec.select[2]: has no name. Write it as: amount * 2 AS some_name",
            "spec.sink.partitionBy: has time formats that lack 'yyyy', so times far apart would share a partition. Run unbroken from the year down, as yyyy-MM-dd and HH do.");
  }

  @ParameterizedTest(name = "{0}: {1}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          where               | n                                          | spec.where: is a INT, not a condition
          where               | n >                                        | spec.where:
          where               | TRUE) FROM source UNION SELECT (TRUE       | spec.where:
          select              | [SUM(n) AS total]                          | spec.select[0]: It must be one value of one record
          select              | [(SELECT 1) AS one]                        | spec.select[0]: It must be one value of one record
          select              | [nope(n) AS x]                             | spec.select[0]: No match found for function signature nope
          select              | [n, s AS N]                                | spec.select[1]: makes a second column
          select              | [CURRENT_TIME AS t]                        | spec.select[0]: Hive has no type like TIME
          select              | [n AS `a-b`]                               | spec.select[0]: 'a-b' is not a name for Hive
          sink.partitionBy    | [{name: dt, timeFormat: YYYY-MM-DD}]       | spec.sink.partitionBy[0].timeFormat:
          sink.partitionBy    | [{name: dt, timeFormat: yyyy-mm-dd}]       | spec.sink.partitionBy: has time formats that lack 'MM'
          sink.partitionBy    | [{name: shop}]                             | spec.sink.partitionBy[0].name: 'shop' is not a selected column
          sink.partitionBy    | [{name: n}, {name: s}]                     | spec.sink.partitionBy: takes every selected column
          sink.columnComments | {m: x}                                     | spec.sink.columnComments[m]: is not a column
          source.eventTime    | {column: n}                                | spec.source.eventTime.column: 'n' is a INT
          source.columns      | [{name: a, type: 'MAP<INT>'}]              | spec.source.columns[0].type: 'MAP<INT>' lacks ','
          source.columns      | [{name: a, type: 'DECIMAL(50,2)'}]         | spec.source.columns[0].type: 'DECIMAL(50,2)' is not a type (Decimal precision
          source.columns      | [{name: a, type: INT, path: 'a..b'}]       | spec.source.columns[0].path:
          source.columns      | [{name: a, type: INT, metadata: offset}]   | spec.source.columns[0].type: INT cannot hold a record's offset
          source.columns      | [{name: a, type: DATE, timeFormat: MM/dd}] | spec.source.columns[0].timeFormat:
          source.columns      | [{name: a, type: TIMESTAMP, timeFormat: 'yyyy-MM-dd hh:mm'}] | spec.source.columns[0].timeFormat:
          """)
  void namesTheFieldAndTheCause(String field, String yaml, String problem) {
    assertThat(
            TestSpec.of("n INT", "s STRING")
                .with("timeZone", "'+08:00'")
                .with(field, yaml)
                .problems())
        .singleElement()
        .asString()
        .startsWith(problem);
  }

  @Test
  void typesMayBeSpelledAsInHiveOrInFlink() {
    assertThat(
            TypeParser.parse(
                "struct<date:binary, `a b`:array<map<string,decimal(5, 2)>>, t:timestamp>"))
        .isEqualTo(
            TypeParser.parse(
                "ROW(`date` BYTES, `a b` ARRAY<MAP<STRING, DECIMAL(5,2)>>, t TIMESTAMP(6))"));
  }
}
