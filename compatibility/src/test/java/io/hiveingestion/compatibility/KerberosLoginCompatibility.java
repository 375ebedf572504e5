package io.hiveingestion.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hiveingestion.faults.Job;
import io.hiveingestion.sandbox.KerberosSandbox;
import io.hiveingestion.sandbox.Realm;
import io.hiveingestion.sandbox.Sandbox;
import io.hiveingestion.sandbox.TableReader;
import java.io.IOException;
import java.io.OutputStream;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each command against servers that take only Kerberos, and each way of getting that wrong. */
class KerberosLoginCompatibility {
  private static final int WRONG_SPEC = 2;
  private static final int FAILED = 1;

  /** With the start of a JVM on a busy machine. */
  private static final Duration QUICKLY = Duration.ofSeconds(30);

  private static KerberosSandbox servers;
  private static Realm realm;
  private static TableReader reader;
  private static int tests;

  private String name;
  private KerberosUser user;
  private Orders orders;
  private String spec;

  @BeforeAll
  static void start() throws IOException {
    servers = new KerberosSandbox(Work.folder("kerberos"), "localhost");
    realm = servers.realm();
    reader = servers.reader();
  }

  @AfterAll
  static void stop() {
    reader.close();
    servers.close();
  }

  @BeforeEach
  void enrol() throws IOException {
    name = "user" + ++tests;
    user = new KerberosUser(servers, name, realm.add(name));
    orders = Orders.behindKerberos(servers, name);
    orders.send(5, 10);
    spec = orders.spec("", "");
  }

  @Test
  void everyCommandLogsIn() throws Exception {
    assertThat(user.command(spec, "validate", "--connect")).contains("read a record");
    assertThat(user.command(spec, "preview")).contains("2025-03-09 10:30");
    user.command(spec, "run", "--until-caught-up");
    orders.assertEachOnce(reader);
    assertThat(reader.table(orders.table).getOwner()).isEqualTo(name);
    assertThat(hdfs().getFileStatus(new Path(reader.locations(orders.table).getFirst())).getOwner())
        .isEqualTo(name);
    assertThat(user.command(spec, "audit")).contains("The audit passed.");
    assertThat(user.command(spec, "query", "SELECT SUM(id) * 1001 FROM " + orders.table))
        .contains("15015");

    user.command(
        """
        source: {hive: {query: 'SELECT SUM(id) AS total FROM %s'}}
        sink: {table: shop.total, mode: overwrite}
        """
            .formatted(orders.table),
        "run");
    assertThat(reader.query("shop.total", "SELECT total FROM t")).containsExactly(List.of(15));
  }

  @Test
  void inferReadsTheTopicAndWritesTheLoginDown() throws Exception {
    Process infer =
        new ProcessBuilder(
                System.getProperty("faults.command"),
                "infer",
                "--topic=" + orders.topic,
                "--bootstrap-servers=" + servers.bootstrapServers(),
                "--sasl-mechanism=GSSAPI",
                "--kerberos-principal=" + user.principal,
                "--kerberos-keytab=login/keytab",
                "--kerberos-krb5-conf=login/krb5.conf",
                "--secrets=" + user.secrets)
            .redirectErrorStream(true)
            .start();

    assertThat(new String(infer.getInputStream().readAllBytes(), UTF_8))
        .contains("mechanism: GSSAPI", user.principal, "key: krb5.conf", "5 records: 5 rows");
    assertThat(infer.waitFor()).isZero();
  }

  @Test
  void theSiteFilesMayLieOnTheClusterItself() throws Exception {
    String folder = servers.hdfsUri() + "/conf";
    try (OutputStream file = hdfs().create(new Path(folder + "/hive-site.xml"))) {
      Files.copy(user.site.resolve("hive-site.xml"), file);
    }
    String hive =
        "configDir: '%s', properties: {%s, hadoop.rpc.protection: privacy, dfs.data.transfer.protection: privacy}, %s"
            .formatted(folder, "dfs.namenode.kerberos.principal.pattern: 'nn/*'", user.kerberos());

    user.start(spec, hive, "run", "--until-caught-up").awaitExit(0, Work.PATIENCE);

    orders.assertEachOnce(reader);
  }

  @Test
  void twoResourcesInOneCallEachHaveTheirOwnLoginAndAnAddressStandsForItsName() throws Exception {
    Files.copy(realm.add("second"), user.keytab.resolveSibling("second"));
    String hive =
        user.hive().replace(name + "@", "second@").replace("key: keytab", "key: second")
            + ", metastoreUri: '%s'"
                .formatted(servers.metastoreUri().replace("localhost", "127.0.0.1"));
    var second = user.site.resolve("second.yaml");
    Files.writeString(
        second,
        Work.resource(
            spec.replace(orders.table, "second, location: '" + servers.hdfsUri() + "/second'")
                + "hive: {"
                + hive
                + "}"));

    user.command(spec, "validate", "--connect", second.toString());

    assertThat(String.join("\n", realm.log()))
        .contains(user.principal + " for kafka/", user.principal + " for metastore/")
        .contains(
            Stream.of("kafka", "metastore", "nn")
                .map(service -> "second@%s for %s/localhost".formatted(Realm.NAME, service))
                .toList());
  }

  @Test
  void kafkaAloneMayHaveKerberos() throws Exception {
    try (Sandbox plain = Sandbox.start(Work.folder("plain"));
        TableReader plainReader = new TableReader(plain.metastoreUri())) {
      String hive = "metastoreUri: '%s', %s".formatted(plain.metastoreUri(), user.kerberos());
      assertThat(failure(hive, FAILED)).contains("metastore", "hive.metastore.sasl.enabled");

      user.start(
              spec,
              hive + ", properties: {hive.metastore.sasl.enabled: 'false'}",
              "run",
              "--until-caught-up")
          .awaitExit(0, Work.PATIENCE);

      orders.assertEachOnce(plainReader);
    }
  }

  @Test
  void aJobWhoseTicketEndsWhileTheKdcIsAwayNamesItAndGoesOnAfterwards() throws Exception {
    realm.admin("modprinc", "-maxlife", "20s", name);
    Job job = user.start(spec, user.hive(), "run");
    try {
      orders.awaitEachOnce(reader);
      realm.close();
      try {
        await().atMost(Work.PATIENCE).until(() -> job.output().contains("has 0 s left"));
        orders.send(5, 11);
        await()
            .atMost(Work.PATIENCE)
            .until(() ->
                job.output()
                    .lines()
                    .anyMatch(line -> line.contains("The KDC of") && !line.contains("s left")));
      } finally {
        realm.start();
      }
      orders.awaitEachOnce(reader);
    } finally {
      job.terminate();
    }
  }

  @Test
  void aKeytabThatIsOldOrAnothersOrNoneIsNamedAndNotShown() throws Exception {
    realm.newKeys(name);
    assertThat(failure(user.hive(), WRONG_SPEC))
        .contains("spec.hive.kerberos.keytab", "other keys", "Give the latest keytab");

    String encoded = Base64.getEncoder().encodeToString(Files.readAllBytes(user.keytab));
    Files.writeString(user.keytab, encoded);
    assertThat(failure(user.hive(), WRONG_SPEC, "--verbose"))
        .contains("spec.hive.kerberos.keytab", "not in Base64")
        .doesNotContain(encoded.substring(0, 40));

    user.use(realm.add("another"));
    assertThat(failure(user.hive(), WRONG_SPEC))
        .contains("spec.hive.kerberos.keytab", "no AES key of " + user.principal, "klist -k");
  }

  @Test
  void aPrincipalThatIsLockedOrUnknownIsNamed() throws Exception {
    realm.admin("modprinc", "-allow_tix", name);
    assertThat(failure(user.hive(), WRONG_SPEC))
        .contains("spec.hive.kerberos.principal", "is locked", "enable it");

    realm.admin("delprinc", name);
    assertThat(failure(user.hive(), WRONG_SPEC))
        .contains("spec.hive.kerberos.principal", "does not know " + user.principal, "Create it");
  }

  @Test
  void aKrb5ConfThatIsMissingOrOfNoUseIsNamed() throws Exception {
    Files.delete(user.krb5Conf);
    assertThat(failure(user.hive(), WRONG_SPEC))
        .contains("spec.hive.kerberos.krb5Conf", "there is no file", "Put its value there");

    Files.writeString(user.krb5Conf, "[libdefaults]\ndns_lookup_kdc = false\n");
    assertThat(failure(user.hive(), WRONG_SPEC))
        .contains("spec.hive.kerberos.krb5Conf", "names no KDC of " + Realm.NAME, "[realms]");

    Files.writeString(user.krb5Conf, "includedir " + user.site.resolve("absent") + "\n");
    assertThat(failure(user.hive(), WRONG_SPEC))
        .contains("spec.hive.kerberos.krb5Conf", "that Java can read", "includedir");
  }

  @Test
  void aKdcThatIsSilentOrDownIsNamed() throws Exception {
    String[] words = {"The KDC of " + Realm.NAME + " cannot be reached", "kerberos.krb5Conf"};
    try (DatagramSocket silent = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      Files.writeString(
          user.krb5Conf,
          Files.readString(user.krb5Conf)
              .replace(realm.address(), "127.0.0.1:" + silent.getLocalPort()));
      assertThat(failure(user.hive(), FAILED)).contains(words).contains("timed out");
    }
    assertThat(failure(user.hive(), FAILED)).contains(words).contains("PortUnreachable");
  }

  @Test
  void aServerThatIsMetWithoutKerberosAsksForIt() throws Exception {
    String metastore = "metastoreUri: '" + servers.metastoreUri() + "'";
    assertThat(failure(metastore, WRONG_SPEC)).contains("spec.hive.kerberos", "GSSAPI", "Add it");

    spec = spec.replace(", sasl: {mechanism: GSSAPI}", "");
    assertThat(failure(metastore, FAILED))
        .contains("expects a login by GSSAPI", "Add spec.source.kafka.sasl", "spec.hive.kerberos");

    spec = spec.replace(servers.bootstrapServers(), servers.plainBootstrapServers());
    assertThat(failure(metastore, FAILED))
        .contains("The metastore at", "asks for Kerberos", "Add spec.hive.kerberos");
    assertThat(failure("configDir: " + user.site, WRONG_SPEC))
        .contains("spec.hive.kerberos: is missing", "asks for Kerberos", "Add it");
    assertThat(failure("configDir: '" + servers.hdfsUri() + "/conf'", FAILED))
        .contains("The storage failed", "asks for Kerberos", "Add spec.hive.kerberos");
  }

  @Test
  void aServersPrincipalOrProtectionThatIsWrongIsNamed() throws Exception {
    for (String setting :
        List.of(
            "hive.metastore.kerberos.principal: hive/_HOST@" + Realm.NAME,
            "dfs.namenode.kerberos.principal: hdfs/_HOST@" + Realm.NAME,
            "hadoop.rpc.protection: authentication",
            "dfs.data.transfer.protection: authentication")) {
      assertThat(failure(user.hive() + ", properties: {" + setting + "}", FAILED))
          .contains(setting.substring(0, setting.indexOf(':')), "spec.hive.properties");
    }

    spec = spec.replace("GSSAPI}", "GSSAPI}, properties: {sasl.kerberos.service.name: broker}");
    assertThat(failure(user.hive(), FAILED))
        .contains("Server not found", "sasl.kerberos.service.name");
  }

  private String failure(String hive, int exitCode) throws Exception {
    return failure(hive, exitCode, "--until-caught-up");
  }

  private String failure(String hive, int exitCode, String option) throws Exception {
    Job job = user.start(spec, hive, "run", option);
    job.awaitExit(exitCode, QUICKLY);
    return job.output();
  }

  private static FileSystem hdfs() throws IOException {
    Configuration settings = new Configuration();
    servers.site().forEach(settings::set);
    return new Path(servers.hdfsUri() + "/").getFileSystem(settings);
  }
}
