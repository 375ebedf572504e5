package io.hiveingestion.cli;

import static io.hiveingestion.cli.Servers.BROKERS_CA;
import static io.hiveingestion.cli.Servers.LISTENERS;
import static io.hiveingestion.cli.Servers.PASSWORD;
import static io.hiveingestion.cli.Servers.SANDBOX;
import static io.hiveingestion.cli.Servers.TABLES;
import static io.hiveingestion.cli.Servers.TOPICS;
import static io.hiveingestion.cli.Servers.USERS_CA;
import static io.hiveingestion.cli.Servers.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each way into a real broker, with Secrets as Strimzi and cert-manager write them. */
class SecureKafkaIT {
  private static final String CA = "ca: {name: cluster-ca-cert, key: ca.crt}";
  private static final String LOGIN = "username: ann, password: {name: ann, key: password}";

  @TempDir static Path secrets;

  @BeforeAll
  static void admitUsers() throws Exception {
    for (String topic : List.of("guarded", "described", "hidden")) {
      TOPICS.create(topic, 1);
    }
    TOPICS.send("guarded", List.of("{\"id\":1}", "{\"id\":2}"));
    for (ScramMechanism scram :
        List.of(ScramMechanism.SCRAM_SHA_256, ScramMechanism.SCRAM_SHA_512)) {
      TOPICS
          .admin()
          .alterUserScramCredentials(
              List.of(
                  new UserScramCredentialUpsertion(
                      "ann", new ScramCredentialInfo(scram, 4096), PASSWORD)))
          .all()
          .get();
    }
    List<AclBinding> grants =
        List.of(
            grant("ann", AclOperation.READ, "guarded"),
            grant("CN=ann", AclOperation.READ, "guarded"),
            grant("ann", AclOperation.DESCRIBE, "described"));
    TOPICS.admin().createAcls(grants).all().get();
    await()
        .until(() ->
            TOPICS.admin().describeAcls(AclBindingFilter.ANY).values().get().containsAll(grants));

    secret("cluster-ca-cert/ca.crt", USERS_CA.certificate() + BROKERS_CA.certificate());
    secret("ann/ca.crt", USERS_CA.certificate());
    secret("ann/password", PASSWORD + "\n");
    secret("ann/wrong", "hunter2");
    secret("ann/locked", "-----BEGIN ENCRYPTED PRIVATE KEY-----\nhunter2\n-----END");
    secret("ann/cut", "-----BEGIN EC PRIVATE KEY-----\nhunter2\n-----END EC PRIVATE KEY-----");
    identity("rsa", USERS_CA.issue("ann", "RSA", 2048));
    identity("p256", USERS_CA.issue("ann", "EC", 256));
    identity("p521", USERS_CA.issue("ann", "EC", 521));
    identity("stranger", BROKERS_CA.issue("ann", "EC", 256));
  }

  @ParameterizedTest(name = "{0} {1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tls         | tls: {CA}
          mutualTls   | tls: {CA, certificate: {name: rsa, key: tls.crt}, key: {name: rsa, key: pkcs1}}
          mutualTls   | tls: {CA, certificate: {name: rsa, key: tls.crt}, key: {name: rsa, key: pkcs8}}
          mutualTls   | tls: {CA, certificate: {name: p256, key: tls.crt}, key: {name: p256, key: pkcs1}}
          mutualTls   | tls: {CA, certificate: {name: p256, key: tls.crt}, key: {name: p256, key: pkcs8}}
          mutualTls   | tls: {CA, certificate: {name: p521, key: tls.crt}, key: {name: p521, key: pkcs1}}
          saslOverTls | tls: {CA}, sasl: {LOGIN}
          saslOverTls | tls: {CA}, sasl: {LOGIN, mechanism: PLAIN}
          sasl        | sasl: {LOGIN, mechanism: SCRAM-SHA-256}
          """)
  void recordsAreRead(String listener, String fields) throws IOException {
    assertThat(call("preview", resource(listener, "guarded", fields)).result())
        .contains("2 records: 2 rows");
  }

  @Timeout(10)
  @ParameterizedTest(name = "{0} {2}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          saslOverTls | guarded   | tls: {CA}, sasl: {username: ann, password: {name: ann, key: wrong}}                   | refuses the login of 'ann' | spec.source.kafka.sasl
          saslOverTls | guarded   | tls: {CA}, sasl: {mechanism: PLAIN, username: 'a"${secret:TEXT:ann/wrong}', password: {name: ann, key: password}} | refuses the login | spec.source.kafka.sasl
          sasl        | guarded   | sasl: {LOGIN}                                       | are [SCRAM-SHA-256]       | spec.source.kafka.sasl.mechanism
          tls         | guarded   | tls: {CA}, sasl: {LOGIN}                            | takes no login            | Remove spec.source.kafka.sasl
          tls         | guarded   | tls: {ca: {name: ann, key: ca.crt}}                 | a CA that is not trusted  | spec.source.kafka.tls.ca
          tls         | guarded   | tls: {}                                             | a CA that is not trusted  | spec.source.kafka.tls.ca
          otherName   | guarded   | tls: {CA}                                           | for another host          | spec.source.kafka.bootstrapServers
          tls         | guarded   | groupId: plain                                      | expects TLS               | Add spec.source.kafka.tls
          sasl        | guarded   | groupId: plain                                      | a login by SCRAM-SHA-256  | Add spec.source.kafka.sasl
          mutualTls   | guarded   | tls: {CA}                                           | ends the TLS handshake    | spec.source.kafka.tls.certificate
          mutualTls   | guarded   | tls: {CA, certificate: {name: stranger, key: tls.crt}, key: {name: stranger, key: pkcs8}} | ends the TLS handshake | a CA that it trusts
          saslOverTls | described | tls: {CA}, sasl: {LOGIN}                            | not let 'ann' read        | Describe and Read on spec.source.kafka.topics
          saslOverTls | hidden    | tls: {CA}, sasl: {LOGIN}                            | see the topic 'hidden'    | Describe and Read
          saslOverTls | guarded   | tls: {CA}, sasl: {LOGIN}, startFrom: group, groupId: old | use the group 'old'  | spec.source.kafka.groupId
          tls         | guarded   | tls: {ca: {name: ann, key: wrong}}                  | tls.ca: holds no certificate | such as ca.crt
          tls         | guarded   | tls: {ca: {name: ann, key: gone}}                   | tls.ca: is in a Secret    | ann/gone
          mutualTls   | guarded   | tls: {certificate: {name: rsa, key: tls.crt}, key: {name: ann, key: locked}} | tls.key: has a passphrase | openssl
          mutualTls   | guarded   | tls: {certificate: {name: rsa, key: tls.crt}, key: {name: ann, key: cut}}    | tls.key: is damaged       | RSA
          tls         | guarded   | secretProperties: {max.poll.records: {name: ann, key: wrong}} | Invalid value *** | spec.source.kafka.properties
          """)
  void aRefusalNamesItsCauseAndItsCureAndNoSecret(
      String listener, String topic, String fields, String cause, String cure) throws IOException {
    Call call = call("validate", "--connect", resource(listener, topic, fields));

    assertThat(call.out()).contains(cause, cure).doesNotContain("hunter2");
    assertThat(call.exitCode()).isEqualTo(2);
  }

  @Test
  void aRunThatMayNotReadEndsBeforeItMakesATable() throws IOException {
    Call call = call("run", resource("saslOverTls", "described", "tls: {CA}, sasl: {LOGIN}"));

    assertThat(call.err()).contains("not let 'ann' read").doesNotContain("hunter2");
    assertThat(call.exitCode()).isEqualTo(1);
    assertThat(TABLES.exists("secure.described")).isFalse();
  }

  @Test
  void whatInferWritesIsCheckedRunAndAudited() throws IOException {
    String inferred =
        call(
                "infer",
                "--topic=guarded",
                "--bootstrap-servers=" + LISTENERS.saslOverTls(),
                "--metastore-uri=" + SANDBOX.metastoreUri(),
                "--tls-ca=cluster-ca-cert/ca.crt",
                "--tls-certificate=p256/tls.crt",
                "--tls-key=p256/pkcs1",
                "--sasl-mechanism=SCRAM-SHA-256",
                "--sasl-username=ann",
                "--sasl-password=ann/password")
            .result();
    Path resource = write(inferred);

    assertThat(inferred).contains("SCRAM-SHA-256").doesNotContain("hunter2", "BEGIN");
    assertThat(Call.of("preview", resource).err()).contains("DIR/ann/password", "--secrets DIR");
    assertThat(call("validate", "--connect", resource).result()).contains("and read a record");
    assertThat(call("run", resource, "--until-caught-up").result()).contains("2 rows");
    assertThat(call("audit", resource).result()).contains("guarded-0: committed to 2");
    assertThat(TABLES.query("default.guarded", "SELECT id FROM t ORDER BY id"))
        .hasToString("[[1], [2]]");
  }

  @Test
  void hadoopsSecretsComeFromTheSameFolder() throws IOException {
    String plain = Files.readString(resource("tls", "guarded", "tls: {CA}"));
    Path resource =
        write(
            plain.replaceFirst(
                "metastoreUri: .*",
                "configDir: %s, secretProperties: {hive.metastore.uris: {name: hive, key: uris}}}"
                    .formatted(secrets)));
    Files.writeString(secrets.resolve("hive-site.xml"), "<configuration/>");
    assertThat(call("audit", resource).err())
        .contains("spec.hive.secretProperties[hive.metastore.uris]", "hive/uris");

    secret("hive/uris", SANDBOX.metastoreUri());

    assertThat(call("audit", resource).out()).contains("secure.guarded does not exist");
  }

  private static Call call(Object... arguments) {
    return Call.of(Stream.concat(Stream.of(arguments), Stream.of("--secrets", secrets)).toArray());
  }

  private static Path resource(String listener, String topic, String fields) throws IOException {
    String address =
        switch (listener) {
          case "tls" -> LISTENERS.tls();
          case "otherName" -> LISTENERS.tls().replace("127.0.0.1", "localhost");
          case "mutualTls" -> LISTENERS.mutualTls();
          case "sasl" -> LISTENERS.sasl();
          case "saslOverTls" -> LISTENERS.saslOverTls();
          default -> throw new IllegalArgumentException(listener);
        };
    return write(
        """
        apiVersion: hiveingestion.io/v1alpha1
        kind: HiveIngestion
        metadata: {name: secure}
        spec:
          source:
            kafka: {bootstrapServers: "%s", topics: [%s], %s}
            columns: [{name: id, type: INT}]
          sink: {table: secure.%s}
          hive: {metastoreUri: "%s"}
        """
            .formatted(
                address,
                topic,
                fields.replace("CA", CA).replace("LOGIN", LOGIN),
                topic,
                SANDBOX.metastoreUri()));
  }

  private static AclBinding grant(String user, AclOperation operation, String topic) {
    return new AclBinding(
        new ResourcePattern(ResourceType.TOPIC, topic, PatternType.LITERAL),
        new AccessControlEntry("User:" + user, "*", operation, AclPermissionType.ALLOW));
  }

  private static void identity(String secret, Identity identity) throws IOException {
    assertThat(identity.pkcs1()).containsPattern("BEGIN (RSA|EC) PRIVATE KEY");
    secret(secret + "/tls.crt", identity.certificate());
    secret(secret + "/pkcs1", identity.pkcs1());
    secret(secret + "/pkcs8", identity.pkcs8());
  }

  private static void secret(String nameAndKey, String value) throws IOException {
    Path file = secrets.resolve(nameAndKey);
    Files.createDirectories(file.getParent());
    Files.writeString(file, value);
  }
}
