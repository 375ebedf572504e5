package io.hiveingestion.crds.spec;

import java.util.Map;

/**
 * The forms of a spec's texts, as regular expressions that mean the same to Java and to the API
 * server, and the CEL rules that several fields share.
 */
public final class Forms {
  public static final String BROKER = "(\\w+://)?[\\w.\\-\\[\\]:%]+:\\d{1,5}";
  public static final String METASTORE = "thrift://([\\w.-]+|\\[[\\w:]+\\]):\\d{1,5}/?";
  private static final String REGISTRY = "https?://[\\w.:\\[\\]-]+(/[\\w.:~%/-]*)?";
  public static final String REGISTRIES = REGISTRY + "(\\s*,\\s*" + REGISTRY + ")*";
  public static final String PRINCIPAL = "[\\w.$-]+(/[\\w.-]+)?@[\\w.-]+";
  public static final String TOPIC = "[\\w.-]{1,249}";
  public static final String TABLE = "(?:(\\w{1,128})\\.)?(\\w{1,115})";
  public static final String FOLDER = "(file:/|hdfs:/|viewfs:/|s3a://).*[^/].*";
  public static final String MEMORY = "\\d{1,7}(\\.\\d{1,3})?[MG]i?";
  public static final String LEAST_MEMORY = "640Mi";
  public static final String CPU = "[1-9]\\d{0,5}m|\\d{1,3}(\\.\\d{1,3})?";
  public static final String OBJECT_NAME = "[a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?";
  public static final String OBJECT_KEY = "\\.?[\\w-][\\w.-]{0,252}";
  static final String TIME_FORMAT = "(yyyy|MM|dd|HH|mm|[-_./: ]|\\x27[\\w-]+\\x27)+";
  public static final String CRON =
      "@(yearly|annually|monthly|weekly|daily|midnight|hourly)|[\\d*,/?-]+( +[\\d*,/?-]+){2}( +[\\w*,/?-]+){2}";

  public static final String SECRET_KEY =
      "(?i).*(password|passphrase|secret|secret[._]key|secret[._]access[._]key|jaas[._]config|keystore\\.key|session[._]token|account\\.key\\..*|user\\.info)";
  public static final String OWN_KAFKA_KEY =
      "bootstrap\\.servers|group\\.id|isolation\\.level|auto\\.offset\\.reset|enable\\.auto\\.commit|allow\\.auto\\.create\\.topics|(key|value)\\.deserializer";
  public static final String OWN_TABLE_KEY =
      "(?i)hiveingestion\\..*|transactional.*|external|storage_handler";

  /** Flink's other options could name a class, a folder, a port or a Kubernetes object. */
  public static final String FLINK_KEY =
      "(heartbeat|restart-strategy|slot|task\\.cancellation|rest\\.flamegraph|high-availability\\.kubernetes\\.leader-election)\\..+|pekko\\.(ask\\.timeout|framesize)|execution\\.checkpointing\\.(timeout|min-pause|tolerable-failed-checkpoints)";

  public static final String FLINK_KEYS =
      "heartbeat.*, restart-strategy.*, slot.*, task.cancellation.*, rest.flamegraph.*, high-availability.kubernetes.leader-election.*, pekko.ask.timeout, pekko.framesize, and execution.checkpointing.timeout, .min-pause and .tolerable-failed-checkpoints";

  /** The operator's own, and those that would lift a security profile or add a network. */
  public static final String RESERVED_POD_KEY =
      ".*hiveingestion\\.io/.*|app\\.kubernetes\\.io/(managed-by|component)|pod-template-hash|.*(apparmor|seccomp)\\.security\\..*|.*(cni\\.cncf|multus-cni)\\.io/.*";

  public static final String VARIABLE = "[A-Za-z_]\\w*";
  public static final String OWN_VARIABLE =
      "POD_.*|JOB_NAME|LEADER_CONFIG_MAP|SECRET_.*|KUBERNETES_.*|_JAVA_OPTIONS";
  public static final String MOUNT_PATH = "(/[\\w-][\\w.-]*)+/?";
  public static final String OWN_PATH =
      "/(tmp|etc|var|var/run|run)/?|/(app|proc|sys|dev|etc/hive-ingestion[^/]*)(/.*)?";

  private static final String UNIT =
      "(ns|nanos?|us|micros?|ms|millis?|s|secs?|m|mins?|h|hr|hours?|d|days?|w|wk|weeks?)";

  /** With {@link #END} after a form, a test that the whole of a text has that form. */
  static final String MATCHES = ".matches(r'^(?:";

  static final String END = ")$')";

  static final String IS_TABLE = "self.trim()" + MATCHES + TABLE + END;
  static final String NOT_A_TABLE =
      "is not a table name. Write database.table, in letters, digits and '_'.";

  static final String IS_FOLDER = "self" + MATCHES + FOLDER + END;
  static final String NOT_A_FOLDER =
      "is not a folder on HDFS or S3. Write it like hdfs://namenode:8020/data/orders or s3a://bucket/orders.";

  static final String IS_DURATION =
      "self.trim()" + MATCHES + "(?i)(\\d{1,9} ?" + UNIT + " ?){1,5}" + END;
  static final String NOT_A_DURATION =
      "is not a length of time. Use whole numbers with units, such as 10s, 1m30s or 2h.";

  /** CEL reads fewer units than the job does. Is followed by the least duration. */
  static final String LASTS_AT_LEAST =
      "!self" + MATCHES + "(\\d{1,6}(ms|s|m|h))+" + END + " || duration(self) >= duration";

  static final String IS_START =
      "self.trim()"
          + MATCHES
          + "(?i)earliest|latest|group|\\d{4}-\\d\\d-\\d\\d([t ]\\d\\d:\\d\\d.*)?"
          + END;
  static final String NOT_A_START =
      "is not a place to start. Use earliest, latest, group, or a time such as 2025-03-09T14:00:00Z.";
  static final String HAS_ONE_START_AT_MOST = "!has(self.startFrom) || !has(self.startOffsets)";

  static final String IS_MEMORY =
      "self"
          + MATCHES
          + MEMORY
          + END
          + " && !quantity(self).isLessThan(quantity('"
          + LEAST_MEMORY
          + "'))";
  public static final String NOT_MEMORY =
      "is not enough memory, or has no unit. Use at least "
          + LEAST_MEMORY
          + ", written like 768Mi or 4Gi.";

  static final String IS_OBJECT_NAME = "self" + MATCHES + OBJECT_NAME + END;
  public static final String NOT_AN_OBJECT_NAME =
      "is not the name of an object in this namespace. Use lower-case letters, digits, '-' and '.'.";

  static final String HAS_NO_SECRET = "self.all(k, !k" + MATCHES + SECRET_KEY + END + ")";
  static final String A_SECRET =
      "holds a password or another secret, and anyone who may read the resource would see it. ";
  public static final String USE_SECRET_PROPERTIES =
      "Put it in a Secret, and name that in secretProperties.";

  static final String HAS_NO_OWN_KAFKA_KEY = "self.all(k, !k" + MATCHES + OWN_KAFKA_KEY + END + ")";
  static final String AN_OWN_KAFKA_KEY =
      "holds a setting that the job makes itself: bootstrap.servers, group.id, isolation.level, auto.offset.reset, enable.auto.commit, allow.auto.create.topics or a deserializer. Remove it.";

  static final String HAS_NO_RESERVED_KEY =
      "self.all(k, !k" + MATCHES + RESERVED_POD_KEY + END + ")";
  static final String A_RESERVED_KEY =
      "holds a key that is the operator's own, or that would change a pod's security profile or networks. Remove it.";

  private static final String LABEL = "[A-Za-z0-9]([\\w.-]{0,61}[A-Za-z0-9])?";
  static final String ARE_LABELS =
      "self.all(k, k"
          + MATCHES
          + "([-.a-z0-9]+/)?"
          + LABEL
          + END
          + " && self[k]"
          + MATCHES
          + "|"
          + LABEL
          + END
          + ")";
  static final String NOT_LABELS =
      "holds a malformed label. Use at most 63 letters, digits, '-', '_' and '.', with a letter or digit at each end.";

  private Forms() {}

  /** S3's encryption key is the secret itself under SSE-C, and else only the name of one. */
  public static String secretKeyIn(Map<String, String> properties) {
    return properties.values().stream().anyMatch(value -> value.strip().equals("SSE-C"))
        ? SECRET_KEY + "|fs\\.s3a\\..*encryption\\.key"
        : SECRET_KEY;
  }
}
