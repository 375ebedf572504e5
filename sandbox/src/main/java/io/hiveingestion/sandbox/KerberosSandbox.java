package io.hiveingestion.sandbox;

import static java.util.Map.entry;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * HDFS, a metastore and a Kafka listener that take only Kerberos, and their {@link Realm}. Each
 * asks its clients for a ticket often: idle connections to HDFS and the metastore are soon dropped,
 * and the broker has a client log in again every 20 s.
 */
public final class KerberosSandbox implements AutoCloseable {
  private final Realm realm;
  private final String host;
  private final int kerberosPort = Ports.free();
  private final Server kafka;
  private final Server hdfs;
  private final Server metastore;

  /** The servers listen on the host, whose name their principals have. */
  public KerberosSandbox(Path folder, String host) throws IOException {
    this.host = host;
    realm = new Realm(folder.resolve("kdc"), host);
    kafka = new Server("kafka", folder, Integer.toString(Ports.free())).in(realm, host);
    hdfs = new Server("hdfs", folder).in(realm, host);
    metastore = new Server("metastore", folder, hdfsUri() + "/warehouse").in(realm, host);
    try {
      addListener(Files.createDirectories(folder.resolve("kafka")));
      hdfs.with(hdfsSettings());
      metastore.with(metastoreSettings());
      kafka.launch();
      hdfs.start();
      metastore.start();
      kafka.awaitServing();
    } catch (IOException | RuntimeException e) {
      close();
      throw e;
    }
  }

  public Realm realm() {
    return realm;
  }

  /** A listener with no login, for those who fill the topics. */
  public String plainBootstrapServers() {
    return kafka.address();
  }

  public String bootstrapServers() {
    return host + ":" + kerberosPort;
  }

  public String metastoreUri() {
    return "thrift://" + metastore.address();
  }

  public String hdfsUri() {
    return "hdfs://" + hdfs.address();
  }

  /** What a cluster's {@code *-site.xml} would tell its clients. */
  public Map<String, String> site() {
    return Map.of(
        "hadoop.security.authentication", "kerberos",
        "hadoop.rpc.protection", "privacy",
        "dfs.data.transfer.protection", "privacy",
        "dfs.namenode.kerberos.principal", "nn/_HOST@" + Realm.NAME,
        "hive.metastore.uris", metastoreUri(),
        "hive.metastore.sasl.enabled", "true",
        "hive.metastore.kerberos.principal", "metastore/_HOST@" + Realm.NAME,
        "ipc.client.connection.maxidletime", "200");
  }

  /** Logs this JVM in for good, as a user of its own. */
  public TableReader reader() throws IOException {
    System.setProperty("java.security.krb5.conf", realm.krb5Conf().toString());
    Configuration settings = new Configuration();
    site().forEach(settings::set);
    UserGroupInformation.setConfiguration(settings);
    UserGroupInformation.loginUserFromKeytab("reader", realm.add("reader").toString());
    return new TableReader(metastoreUri(), site());
  }

  @Override
  public void close() {
    List.of(kafka, metastore, hdfs).forEach(Server::stop);
    realm.close();
  }

  private Map<String, String> hdfsSettings() {
    String principal = "nn/" + host + "@" + Realm.NAME;
    String keytab = realm.add(principal).toString();
    return siteWith(
        Map.ofEntries(
            entry("dfs.namenode.keytab.file", keytab),
            entry("dfs.datanode.keytab.file", keytab),
            entry("dfs.datanode.kerberos.principal", principal),
            entry("dfs.block.access.token.enable", "true"),
            // A data node would otherwise insist on HTTPS for its web pages, which no one reads.
            entry("ignore.secure.ports.for.testing", "true"),
            entry("hadoop.proxyuser.metastore.hosts", "*"),
            entry("hadoop.proxyuser.metastore.users", "*")));
  }

  private Map<String, String> metastoreSettings() {
    String principal = "metastore/" + host + "@" + Realm.NAME;
    return siteWith(
        Map.of(
            "hive.metastore.kerberos.principal",
            principal,
            "hive.metastore.kerberos.keytab.file",
            realm.add(principal).toString()));
  }

  private Map<String, String> siteWith(Map<String, String> more) {
    Map<String, String> all = new HashMap<>(site());
    all.remove("hive.metastore.uris");
    all.putAll(more);
    return all;
  }

  private void addListener(Path brokerFolder) throws IOException {
    String principal = "kafka/" + host + "@" + Realm.NAME;
    Properties settings = new Properties();
    settings.setProperty("listeners", "SASL_PLAINTEXT://" + bootstrapServers());
    settings.setProperty(
        "listener.security.protocol.map",
        "CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT");
    settings.setProperty("sasl.enabled.mechanisms", "GSSAPI");
    settings.setProperty("sasl.kerberos.service.name", "kafka");
    settings.setProperty("connections.max.reauth.ms", "20000");
    settings.setProperty(
        "listener.name.sasl_plaintext.gssapi.sasl.jaas.config",
        "com.sun.security.auth.module.Krb5LoginModule required useKeyTab=true storeKey=true keyTab=\"%s\" principal=\"%s\";"
            .formatted(realm.add(principal), principal));
    try (Writer file = Files.newBufferedWriter(brokerFolder.resolve(SecureListeners.SETTINGS))) {
      settings.store(file, null);
    }
  }
}
