package io.hiveingestion.runtime.plan;

import static java.util.Objects.requireNonNullElse;

import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.spec.AvroSpec;
import io.hiveingestion.crds.spec.ColumnSpec;
import io.hiveingestion.crds.spec.Forms;
import io.hiveingestion.crds.spec.SchemaRegistrySpec;
import io.hiveingestion.crds.spec.SourceSpec;
import io.hiveingestion.runtime.decode.avro.AvroColumns;
import io.hiveingestion.runtime.decode.avro.RegistryClient;
import io.hiveingestion.runtime.row.Names;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/** Checks {@code source.avro}, and takes the columns from the schema if the spec lists none. */
final class AvroPlanner {
  private static final String PATH = "spec.source.avro";

  private final SourceSpec source;
  private final Lookups lookups;
  private final Problems problems;

  private AvroPlanner(SourceSpec source, Lookups lookups, Problems problems) {
    this.source = source;
    this.lookups = lookups;
    this.problems = problems;
  }

  /** It has no columns at all if they are the schema's, and that is not to be had. */
  static SourceSpec complete(SourceSpec source, Lookups lookups, Problems problems) {
    return source.format() == SourceSpec.Format.AVRO
        ? new AvroPlanner(source, lookups, problems).complete()
        : source;
  }

  private SourceSpec complete() {
    AvroSpec avro = requireNonNullElse(source.avro(), new AvroSpec(null, null));
    SchemaRegistrySpec registry = avro.schemaRegistry();
    if (avro.schema() == null && registry == null) {
      problems.add(PATH, AvroSpec.NO_SCHEMA);
    }
    Optional<Schema> given =
        Optional.ofNullable(avro.schema())
            .flatMap(text -> problems.attempt(PATH + ".schema", () -> AvroColumns.parse(text)));
    if (registry != null) {
      check(registry, PATH + ".schemaRegistry");
    }
    if (source.columns().stream().anyMatch(column -> column.metadata() == null)) {
      given.filter(schema -> registry == null).ifPresent(this::checkColumns);
      return source;
    }
    return (avro.schema() == null && registry != null ? latest(registry) : given)
        .map(schema ->
            source
                .withAvro(new AvroSpec(schema.toString(), registry))
                .withColumns(
                    Stream.concat(source.columns().stream(), columnsOf(schema).stream()).toList()))
        .orElseGet(() -> source.withColumns(List.of()));
  }

  private void check(SchemaRegistrySpec registry, String path) {
    if (!registry.url().strip().matches(Forms.REGISTRIES)) {
      problems.add(path + ".url", SchemaRegistrySpec.NOT_A_URL);
    }
    if ((registry.username() == null) != (registry.password() == null)) {
      problems.add(path + ".password", SchemaRegistrySpec.HALF_A_LOGIN);
    }
    String pem = registry.caCertificates();
    if (pem != null) {
      problems.attempt(path + ".caCertificates", () -> RegistryClient.trusting(pem));
    }
  }

  private Optional<Schema> latest(SchemaRegistrySpec registry) {
    String path = PATH + ".schemaRegistry.subject";
    List<String> topics = source.kafka() == null ? List.of() : source.kafka().topics();
    if (registry.subject() == null && topics.size() != 1) {
      problems.add(
          path,
          "is missing, and there is no one topic to name it after. Add it, or list the columns.");
    }
    if (problems.all().stream().anyMatch(problem -> problem.path().startsWith(PATH))) {
      return Optional.empty();
    }
    String subject = registry.subject() != null ? registry.subject() : topics.getFirst() + "-value";
    return lookups.attempt(path, context -> context.latestSchema(registry, subject));
  }

  private List<ColumnSpec> columnsOf(Schema schema) {
    List<ColumnSpec> columns = AvroColumns.of(schema);
    if (columns.isEmpty()) {
      problems.add(
          PATH + ".schema", "is not a record with fields. Give the schema of the whole message.");
    }
    return columns;
  }

  /** With one schema for all messages, a column that it lacks would be NULL for ever. */
  private void checkColumns(Schema schema) {
    List<String> fields = columnsOf(schema).stream().map(ColumnSpec::name).toList();
    for (int i = 0; i < source.columns().size() && !fields.isEmpty(); i++) {
      ColumnSpec column = source.columns().get(i);
      if (column.metadata() == null
          && column.path() == null
          && fields.stream().map(Names::loose).noneMatch(Names.loose(column.name())::equals)) {
        problems.add(
            SourcePlanner.pathOf(i) + ".name",
            "'%s' is not a field of the Avro schema. %s"
                .formatted(column.name(), Problems.suggest(column.name(), fields)));
      }
    }
  }
}
