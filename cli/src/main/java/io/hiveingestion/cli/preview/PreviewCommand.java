package io.hiveingestion.cli.preview;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.hiveingestion.cli.ResourceArgument;
import io.hiveingestion.cli.sample.Sample;
import io.hiveingestion.cli.sample.SampleFile;
import io.hiveingestion.cli.sample.SampleOptions;
import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.check.ResourceFile;
import io.hiveingestion.crds.spec.AvroSpec;
import io.hiveingestion.crds.spec.CsvSpec;
import io.hiveingestion.crds.spec.SourceSpec;
import io.hiveingestion.runtime.batch.BatchJob;
import io.hiveingestion.runtime.decode.avro.AvroColumns;
import io.hiveingestion.runtime.hive.HadoopWarehouse;
import io.hiveingestion.runtime.plan.Plan;
import io.hiveingestion.runtime.plan.Planner;
import io.hiveingestion.runtime.row.Names;
import io.hiveingestion.runtime.source.KafkaSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.avro.Schema;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "preview",
    description = "Show the rows and dead letters that sample records would give. Writes nothing.")
public final class PreviewCommand implements Callable<Integer> {
  enum Output {
    TABLE,
    JSON;

    @Override
    public String toString() {
      return Names.lower(name());
    }
  }

  @Spec CommandSpec command;
  @Mixin ResourceArgument argument;

  @Mixin SampleOptions sampled = new SampleOptions(1000);

  @Option(
      names = "--show",
      paramLabel = "N",
      description =
          "How many rows, dead letters and fields a table shows. Default: ${DEFAULT-VALUE}.")
  int shown = 20;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FORM",
      description = "table, or json, which has all and cuts nothing. Default: table.")
  Output output = Output.TABLE;

  @Option(names = "--strict", description = "Exit 1 if there is a dead letter, or no record.")
  boolean strict;

  @Override
  public Integer call() throws IOException {
    if (shown < 0) {
      throw wrongCall("--show must be 0 or more.");
    }
    Problems problems = new Problems();
    ResourceFile resource = argument.read(problems);
    Preview preview =
        resource.spec().batch() ? ofBatch(resource, problems) : ofStream(resource, problems);
    if (output == Output.JSON) {
      printJson(preview);
    } else {
      new PreviewText(command.commandLine().getOut(), shown).print(preview);
    }
    return strict && (preview.counts().deadLetters() > 0 || preview.counts().records() == 0)
        ? ExitCode.SOFTWARE
        : ExitCode.OK;
  }

  private Preview ofBatch(ResourceFile resource, Problems problems) {
    if (sampled.input() != null
        || requireNonNull(resource.spec().source().hive()).query() != null) {
      throw wrongCall(
          "A batch job is previewed from its source.hive.table, with no --input. To try a query, use the command query.");
    }
    return Preview.of(
        new BatchJob(
            resource, problems, new HadoopWarehouse(resource.spec().hive(), false), Instant.now()),
        sampled.records());
  }

  private Preview ofStream(ResourceFile resource, Problems problems) {
    Path input = sampled.input();
    int records = sampled.records();
    if (input == null) {
      Plan plan = Planner.plan(resource, problems);
      return Preview.of(plan, Sample.latestOf(KafkaSettings.of(plan.spec()), records));
    }
    SourceSpec source = resource.spec().source();
    String topic =
        source.kafka() == null || source.kafka().topics().isEmpty()
            ? "sample"
            : source.kafka().topics().getFirst();
    SampleFile file = new SampleFile(input, topic, records);
    if (source.format() == SourceSpec.Format.AVRO) {
      Sample sample = avro(file, source, problems);
      return Preview.of(Planner.plan(Preview.forAvroFile(resource, sample), problems), sample);
    }
    Plan plan = Planner.plan(resource, problems);
    return Preview.of(
        plan,
        switch (source.format()) {
          case CSV -> file.csv(requireNonNullElse(source.csv(), CsvSpec.DEFAULTS));
          case RAW -> file.lines();
          default -> file.json();
        });
  }

  private Sample avro(SampleFile file, SourceSpec source, Problems problems) {
    if (!file.isAvro()) {
      throw wrongCall("For format avro, --input must be an Avro container file.");
    }
    Optional<Schema> ofSpec =
        Optional.ofNullable(source.avro())
            .map(AvroSpec::schema)
            .flatMap(
                text -> problems.attempt("spec.source.avro.schema", () -> AvroColumns.parse(text)));
    return file.avro(ofSpec.orElse(null));
  }

  private void printJson(Preview preview) throws IOException {
    JsonMapper json =
        JsonMapper.builder().enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN).build();
    Map<String, Object> all = new LinkedHashMap<>();
    all.put("rows", preview.rows());
    all.put("deadLetters", preview.deadLetters());
    all.put("unknownFields", preview.fields().unknown());
    all.put("counts", preview.counts());
    command
        .commandLine()
        .getOut()
        .println(json.writerWithDefaultPrettyPrinter().writeValueAsString(all));
  }

  private ParameterException wrongCall(String message) {
    return new ParameterException(command.commandLine(), message);
  }
}
