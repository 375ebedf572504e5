package io.hiveingestion.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.hiveingestion.crds.check.InvalidSpecException;
import io.hiveingestion.crds.check.Problem;
import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.check.ResourceFile;
import io.hiveingestion.runtime.plan.Plan;
import io.hiveingestion.runtime.plan.Planner;
import java.util.List;

/** A resource for a test, built field by field from pieces of YAML. */
public final class TestSpec {
  private static final YAMLMapper YAML = new YAMLMapper();

  private final ObjectNode root =
      (ObjectNode)
          yaml(
              """
              apiVersion: hiveingestion.io/v1alpha1
              kind: HiveIngestion
              metadata: {name: test}
              spec:
                source: {kafka: {bootstrapServers: "127.0.0.1:1", topics: [test]}, columns: []}
                sink: {table: db.test}
                hive: {metastoreUri: "thrift://127.0.0.1:1"}
              """);

  /** Each column is "name TYPE", or a whole column in YAML's braces. */
  public static TestSpec of(String... columns) {
    return new TestSpec().columns(columns);
  }

  public TestSpec columns(String... columns) {
    ArrayNode list = root.withObject("/spec/source").putArray("columns");
    for (String column : columns) {
      String[] parts = column.split(" ", 2);
      list.add(
          column.startsWith("{")
              ? yaml(column)
              : YAML.createObjectNode().put("name", parts[0]).put("type", parts[1]));
    }
    return this;
  }

  /** Sets a field of the spec, such as "sink.table", to a piece of YAML. */
  public TestSpec with(String field, String yaml) {
    return set(field, yaml(yaml));
  }

  public TestSpec where(String condition) {
    return set("where", YAML.valueToTree(condition));
  }

  public TestSpec select(String... items) {
    return set("select", YAML.valueToTree(items));
  }

  public TestSpec byHourOf(String column) {
    return with("source.eventTime.column", column)
        .with("timeZone", "UTC")
        .with(
            "sink.partitionBy", "[{name: dt, timeFormat: yyyy-MM-dd}, {name: hr, timeFormat: HH}]");
  }

  public TestSpec named(String name) {
    root.withObject("/metadata").put("name", name);
    return this;
  }

  /** JSON, which is YAML too. */
  public String text() {
    return root.toString();
  }

  public Plan plan() {
    Problems problems = new Problems();
    return Planner.plan(ResourceFile.parse(text().getBytes(UTF_8), problems), problems);
  }

  public List<String> problems() {
    try {
      plan();
      return List.of();
    } catch (InvalidSpecException e) {
      return e.problems().stream().map(Problem::toString).toList();
    }
  }

  private TestSpec set(String field, JsonNode value) {
    String pointer = "/spec/" + field.replace('.', '/');
    int last = pointer.lastIndexOf('/');
    root.withObject(pointer.substring(0, last)).set(pointer.substring(last + 1), value);
    return this;
  }

  private static JsonNode yaml(String text) {
    try {
      return YAML.readTree(text);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(text, e);
    }
  }
}
