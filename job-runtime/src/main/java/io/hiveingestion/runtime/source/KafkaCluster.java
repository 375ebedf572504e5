package io.hiveingestion.runtime.source;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.spec.StartFrom;
import io.hiveingestion.crds.status.Failure;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Asks Kafka through its admin client. */
public final class KafkaCluster implements Brokers, AutoCloseable {
  private static final String TIMEOUT_MILLIS = "15000";

  private final KafkaSettings settings;
  private final KafkaErrors errors;
  private final String protocol;
  private final Admin admin;
  private final ConsumerGroup group;

  public KafkaCluster(KafkaSettings settings) {
    this.settings = settings;
    this.errors = new KafkaErrors(settings);
    new KafkaSecurity(settings.spec()).checkSecrets();
    Properties properties = settings.client();
    properties.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS);
    properties.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS);
    try {
      // A setting that only the readers use is then refused before the job starts.
      ConsumerConfig reader = new ConsumerConfig(settings.reader());
      protocol =
          reader.getString(CommonClientConfigs.SECURITY_PROTOCOL_CONFIG).toUpperCase(Locale.ROOT);
      if (!protocol.endsWith("SSL")) {
        requireFit(
            ListenerProbe.of(reader.getList(ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG).getFirst()));
      }
      admin = Admin.create(properties);
    } catch (KafkaException e) {
      throw errors.explain(e);
    }
    group = new ConsumerGroup(settings.groupId(), admin, errors);
  }

  private void requireFit(ListenerProbe listener) {
    if (listener.tls()) {
      throw errors.refused(
          "expects TLS. Add spec.source.kafka.tls, or use the port of a plain listener.");
    }
    if (protocol.equals("PLAINTEXT") && !listener.logins().isEmpty()) {
      throw errors.refused(
          "expects a login by %s. Add spec.source.kafka.sasl with that mechanism%s."
              .formatted(
                  String.join(" or ", listener.logins()),
                  listener.logins().contains("GSSAPI")
                      ? ", and for GSSAPI spec.hive.kerberos"
                      : ""));
    }
  }

  /** Throws if Kafka knows who this client is, and does not let it read the topics. */
  public void requireReadable() {
    if (!protocol.equals("PLAINTEXT")) {
      try {
        ReadProbe.run(settings, partitions().topics().keySet());
      } catch (KafkaException e) {
        throw errors.explain(e);
      }
    }
  }

  @Override
  public Positions ends() {
    return look(partitions(), OffsetSpec.latest(), IsolationLevel.READ_COMMITTED);
  }

  @Override
  public Positions highWatermarks() {
    return look(partitions(), OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED);
  }

  private Positions partitions() {
    Map<String, Positions.Topic> topics = new TreeMap<>();
    for (var reply :
        new TreeMap<>(admin.describeTopics(topicNames()).topicNameValues()).entrySet()) {
      TopicDescription topic =
          KafkaErrors.await(reply.getValue(), error -> undescribed(reply.getKey(), error));
      Map<Integer, Positions.Place> partitions = new TreeMap<>();
      topic
          .partitions()
          .forEach(partition -> partitions.put(partition.partition(), Positions.Place.FIRST));
      topics.put(topic.name(), new Positions.Topic(topic.topicId().toString(), partitions));
    }
    return new Positions(errors.await(admin.describeCluster().clusterId()), topics);
  }

  @Override
  public Positions starts(Positions ends, StartFrom from) {
    return switch (from) {
      case StartFrom.Earliest _ -> look(ends, OffsetSpec.earliest(), IsolationLevel.READ_COMMITTED);
      case StartFrom.Latest _ -> ends;
      case StartFrom.Time time ->
          look(
              ends,
              OffsetSpec.forTimestamp(Math.max(0, time.instant().toEpochMilli())),
              IsolationLevel.READ_COMMITTED);
      case StartFrom.Offsets offsets -> given(ends).ofSpec(offsets.byTopicAndPartition());
      case StartFrom.Group _ -> given(ends).ofGroup(settings.groupId(), group.offsets());
    };
  }

  /** The old job may have read into a transaction that is still open. */
  private GivenOffsets given(Positions ends) {
    return new GivenOffsets(
        starts(ends, new StartFrom.Earliest()),
        look(ends, OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED));
  }

  @Override
  public void announce(Map<TopicPartition, Long> offsets) {
    group.announce(offsets);
  }

  @Override
  public void close() {
    admin.close(group.isBeingTold() ? Duration.ofSeconds(3) : Duration.ZERO);
  }

  /** A list of all topics comes with all their partitions, so it is asked for only if needed. */
  private List<String> topicNames() {
    String pattern = settings.spec().topicPattern();
    if (pattern == null) {
      return settings.spec().topics().stream().distinct().toList();
    }
    List<String> matching =
        allTopics().stream().filter(Pattern.compile(pattern).asMatchPredicate()).toList();
    if (matching.isEmpty()) {
      throw errors.failure(
          Failure.Reason.TOPIC_MISSING,
          "has no topic that matches '%s' and that this client may see. Create one, or correct spec.source.kafka.topicPattern: it is a regular expression, in which .* stands for any text."
              .formatted(pattern));
    }
    return matching;
  }

  private Set<String> allTopics() {
    return new TreeSet<>(errors.await(admin.listTopics().names()));
  }

  private RuntimeException undescribed(String topic, Exception error) {
    if (error.getCause() instanceof UnknownTopicOrPartitionException
        || error.getCause() instanceof InvalidTopicException) {
      return errors.failure(
          Failure.Reason.TOPIC_MISSING,
          "has no topic '%s'. %s"
              .formatted(
                  topic, meant(topic).orElse("Create it, or correct spec.source.kafka.topics.")));
    }
    if (error.getCause() instanceof TopicAuthorizationException) {
      return errors.refused(
          "does not let this client see the topic '%s', if there is one. Grant it Describe and Read on that, or correct spec.source.kafka.topics.%s"
              .formatted(topic, meant(topic).map(" "::concat).orElse("")));
    }
    return errors.explain(error);
  }

  private Optional<String> meant(String topic) {
    return Problems.likelyMeant(topic, Sets.difference(allTopics(), Set.of(topic)))
        .map(name -> Problems.suggest(topic, List.of(name)));
  }

  /** A partition that has no such offset keeps the one that it has. */
  private Positions look(Positions partitions, OffsetSpec wanted, IsolationLevel isolation) {
    var found =
        errors.await(
            admin
                .listOffsets(
                    Maps.toMap(partitions.byPartition().keySet(), partition -> wanted),
                    new ListOffsetsOptions(isolation))
                .all());
    return partitions.at(partition -> {
      long offset = requireNonNull(found.get(partition)).offset();
      return offset < 0 ? partitions.place(partition) : new Positions.Place(offset, null);
    });
  }
}
