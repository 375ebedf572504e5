package io.hiveingestion.runtime.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hiveingestion.runtime.Outcome;
import io.hiveingestion.runtime.TestSpec;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.apache.flink.util.InstantiationUtil;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The functions are in a jar alone, and not on the tests' class path. */
class FunctionsTest {
  @TempDir static Path folder;
  private static Path jar;

  @BeforeAll
  static void buildJar() throws IOException {
    Path simple =
        Files.writeString(
            folder.resolve("Ratio.java"),
            """
            public class Ratio extends org.apache.hadoop.hive.ql.exec.UDF {
              public Integer evaluate(Integer n) { return 100 / n; }
            }\
            """);
    Path generic =
        Files.writeString(
            folder.resolve("Shout.java"),
            "public class Shout extends org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper {}");
    Path ofArray =
        Files.writeString(
            folder.resolve("Last.java"),
            """
            public class Last extends org.apache.flink.table.functions.ScalarFunction {
              public Integer eval(Integer[] all) { return all[all.length - 1]; }
            }\
            """);
    String classes = folder.resolve("classes").toString();
    jar = folder.resolve("functions.jar");
    run(
        "javac",
        "-proc:none",
        "-nowarn",
        "-cp",
        System.getProperty("java.class.path"),
        "-d",
        classes,
        "../examples/functions/src/main/java/example/ToJson.java",
        simple.toString(),
        generic.toString(),
        ofArray.toString());
    run("jar", "cf", jar.toString(), "-C", classes, ".");
  }

  @Test
  void aPlanCarriesItsFlinkFunctionToAnotherMachine() throws Exception {
    Plan plan =
        calling("example.ToJson", "id BIGINT", "name STRING", "age INT", "loc STRING")
            .select("f(id, name, age, loc) AS j")
            .plan();
    String json = "{\"id\":1,\"name\":\"a\\\"b\\n\",\"age\":null,\"loc\":\"x\"}";

    Outcome outcome =
        new Outcome(
            InstantiationUtil.clone(plan),
            List.of(Outcome.record(0, null, json.getBytes(StandardCharsets.UTF_8))));

    assertThat(outcome.rows()).containsExactly(json);
  }

  @Test
  void aHiveFunctionThatThrowsMakesADeadLetter() {
    Outcome outcome =
        Outcome.of(calling("Ratio", "n INT").select("f(n) AS m"), "{\"n\":0}", "{\"n\":4}");

    assertThat(outcome.rows()).containsExactly("25");
    assertThat(outcome.deadLetters).singleElement().asString().contains("m: ", "by zero");
  }

  @Test
  void aGenericHiveFunctionRuns() {
    assertThat(Outcome.of(calling("Shout", "s STRING").select("f(s) AS t"), "{\"s\":\"a\"}").rows())
        .containsExactly("A");
  }

  @Test
  void textReachesAFunctionWholeWhetherOrNotFlinkReadsItToo() {
    TestSpec spec = calling("Shout", "s STRING");
    String[] records = {"{\"s\":\"é手😀\"}", "{\"s\":null}"};

    assertThat(Outcome.of(spec.select("f(s) AS t"), records).rows())
        .containsExactly("É手😀", "NULL");
    assertThat(
            Outcome.of(spec.select("f(s) AS t", "CHAR_LENGTH(s) AS n", "f(s) || s AS u"), records)
                .rows())
        .containsExactly("É手😀|3|É手😀é手😀", "NULL|NULL|NULL");
  }

  @Test
  void aFunctionTakesAnArray() {
    TestSpec spec = calling("Last", "a ARRAY<INT>").select("f(a) AS n");

    assertThat(Outcome.of(spec, "{\"a\":[3,1,2]}").rows()).containsExactly("2");
  }

  @Test
  void aBrokenFunctionIsBlamedAndItsCallersAreNot() {
    TestSpec spec =
        TestSpec.of("n INT")
            .with(
                "functions",
                "[{name: f, class: Nope, jar: %s}, {name: g, class: java.lang.String, jar: %s}, {name: h, class: Ratio, jar: no.jar}]"
                    .formatted(jar, jar))
            .select("f(n) + g(n) + h(n) AS m", "scheduled_time() AS t");

    assertThat(spec.problems())
        .satisfiesExactlyInAnyOrder(
            problem -> assertThat(problem).contains("functions[0].class", "is not in"),
            problem -> assertThat(problem).contains("functions[1].class", "not a scalar function"),
            problem -> assertThat(problem).contains("functions[2].jar", "no.jar"),
            problem -> assertThat(problem).contains("select[1]", "is for a batch"));
  }

  private static TestSpec calling(String className, String... columns) {
    return TestSpec.of(columns)
        .with("functions", "[{name: f, class: %s, jar: %s}]".formatted(className, jar));
  }

  private static void run(String tool, String... arguments) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}
