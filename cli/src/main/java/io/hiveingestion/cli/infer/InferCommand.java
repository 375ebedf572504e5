package io.hiveingestion.cli.infer;

import static com.google.common.base.Predicates.in;
import static com.google.common.base.Predicates.not;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import io.hiveingestion.cli.preview.Preview;
import io.hiveingestion.cli.sample.Sample;
import io.hiveingestion.cli.sample.SampleFile;
import io.hiveingestion.cli.sample.SampleOptions;
import io.hiveingestion.cli.sample.UnusableSample;
import io.hiveingestion.crds.check.SpecRules;
import io.hiveingestion.crds.spec.Forms;
import io.hiveingestion.crds.spec.KafkaSpec;
import io.hiveingestion.crds.spec.SchemaRegistrySpec;
import io.hiveingestion.crds.spec.SecretKeyRef;
import io.hiveingestion.crds.spec.SourceSpec;
import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.crds.status.Counts;
import io.hiveingestion.runtime.row.Names;
import io.hiveingestion.runtime.row.Plural;
import io.hiveingestion.runtime.source.KafkaSettings;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "infer",
    sortOptions = false,
    description = "Write a resource from a sample of a topic or a file.")
public final class InferCommand implements Callable<Integer> {
  private static final String SOME_KAFKA = "localhost:9092";
  private static final String SOME_METASTORE = "thrift://localhost:9083";

  /** As the spec spells them. */
  static final class FormatNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.of(SourceSpec.Format.values()).map(each -> Names.lower(each.name())).iterator();
    }
  }

  @Spec CommandSpec command;

  @Mixin SampleOptions sample = new SampleOptions(10_000);

  @Option(
      names = {"-t", "--topic"},
      paramLabel = "NAME",
      description = "The topic. Default: the file's name.")
  @Nullable String topic;

  @Option(
      names = {"-b", "--bootstrap-servers"},
      paramLabel = "HOST:PORT",
      description = "Kafka's brokers.")
  @Nullable String bootstrapServers;

  @Option(
      names = {"-m", "--metastore-uri"},
      paramLabel = "URI",
      description = "The metastore, as thrift://host:9083.")
  @Nullable String metastoreUri;

  @Option(
      names = "--table",
      paramLabel = "DB.TABLE",
      description = "Default: the topic's name, in the database default.")
  @Nullable String table;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The resource's name. Default: the topic's.")
  @Nullable String name;

  @Option(
      names = "--time-zone",
      paramLabel = "ZONE",
      description = "Of the partitions, and of times without an offset. Default: UTC.")
  String timeZone = "UTC";

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      completionCandidates = FormatNames.class,
      description = "${COMPLETION-CANDIDATES}. Default: what the sample looks like.")
  SourceSpec.@Nullable Format format;

  @Option(names = "--encoding", paramLabel = "CHARSET", description = "Of CSV. Default: UTF-8.")
  @Nullable Charset encoding;

  @Option(
      names = "--header",
      negatable = true,
      description = "Whether CSV's first line names the columns. Default: if the values show it.")
  @Nullable Boolean header;

  @Option(
      names = "--schema-registry",
      paramLabel = "URL",
      description = "For Avro in the Confluent wire format.")
  @Nullable String registryUrl;

  @Option(
      names = "--registry-username",
      paramLabel = "USER",
      description = "Its password is the key password of the Secret schema-registry.")
  @Nullable String registryUsername;

  @Mixin SecurityOptions security = new SecurityOptions();

  @Option(
      names = {"-X", "--kafka-property"},
      paramLabel = "KEY=VALUE",
      description = "A setting for the Kafka client.")
  Map<String, String> kafkaProperties = new LinkedHashMap<>();

  @Override
  public Integer call() {
    Path input = sample.input();
    if (input == null && (topic == null || bootstrapServers == null)) {
      throw wrongCall("Give --input, or --topic and --bootstrap-servers.");
    }
    Optional<String> mistake = security.mistake();
    if (mistake.isPresent()) {
      throw wrongCall(mistake.get());
    }
    Draft draft = draft();
    String topicName = draft.kafka().topics().getFirst();
    FormatChoice choice = new FormatChoice(format, encoding, header, registry());
    Reading reading =
        input == null
            ? choice.ofTopic(latestOf(topicName))
            : choice.ofFile(new SampleFile(input, topicName, sample.records()));
    if (reading.guess().columns().isEmpty()) {
      throw new UnusableSample(
          "The sample's records have no fields, or their schemas are not in the registry.");
    }
    addNotes(reading.guess().notes());

    Inference.Result result = new Inference(draft, reading.sample()).complete(reading.guess());
    command.commandLine().getOut().println(result.yaml());
    report(result.preview());
    return ExitCode.OK;
  }

  private Sample latestOf(String topicName) {
    return Sample.latestOf(
        new KafkaSettings(
            kafka(topicName, kafkaProperties), TableName.parse("sample"), security.kerberos()),
        sample.records());
  }

  private Draft draft() {
    String topicName =
        topic != null
            ? topic
            : String.valueOf(requireNonNull(sample.input()).getFileName())
                .replaceFirst("(?<=.)\\..*", "")
                .replaceAll("[^\\w-]+", "-")
                .replaceFirst("^-*$", "records");
    String words = Ascii.truncate(ColumnNames.snakeCase(topicName), 50, "").replaceFirst("_$", "");
    return new Draft(
        requireNonNullElse(name, words.replace('_', '-')),
        kafka(
            topicName,
            Maps.filterKeys(kafkaProperties, not(in(SpecRules.secretsIn(kafkaProperties))))),
        requireNonNullElse(table, "default." + words),
        timeZone,
        requireNonNullElse(metastoreUri, SOME_METASTORE),
        security.kerberos());
  }

  private KafkaSpec kafka(String topicName, Map<String, String> properties) {
    return new KafkaSpec(
        requireNonNullElse(bootstrapServers, SOME_KAFKA),
        List.of(topicName),
        null,
        null,
        null,
        Map.of(),
        null,
        security.tls(),
        security.sasl(),
        properties,
        Map.of());
  }

  private @Nullable SchemaRegistrySpec registry() {
    if (registryUrl != null && !registryUrl.strip().matches(Forms.REGISTRIES)) {
      throw wrongCall("--schema-registry " + SchemaRegistrySpec.NOT_A_URL);
    }
    return registryUrl == null
        ? null
        : new SchemaRegistrySpec(
            registryUrl,
            null,
            registryUsername,
            registryUsername == null ? null : new SecretKeyRef("schema-registry", "password"),
            null);
  }

  private void addNotes(List<String> notes) {
    if (bootstrapServers == null) {
      notes.add("Set bootstrapServers and topics.");
    }
    if (metastoreUri == null) {
      notes.add("Set metastoreUri.");
    }
    SpecRules.secretsIn(kafkaProperties).stream()
        .sorted()
        .forEach(key ->
            notes.add(
                "%s is left out. Put it in a Secret, and name that in secretProperties."
                    .formatted(key)));
  }

  private void report(Preview tried) {
    PrintWriter err = command.commandLine().getErr();
    Counts counts = tried.counts();
    err.printf(
        "Tried on %s: %s, %s.%n",
        Plural.of(counts.records(), "record"),
        Plural.of(counts.rows(), "row"),
        Plural.of(counts.deadLetters(), "dead letter"));
    tried.deadLetters().stream().limit(3).forEach(letter -> err.println("  " + letter));
  }

  private ParameterException wrongCall(String message) {
    return new ParameterException(command.commandLine(), message);
  }
}
