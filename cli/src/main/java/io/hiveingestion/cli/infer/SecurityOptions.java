package io.hiveingestion.cli.infer;

import io.hiveingestion.crds.spec.Forms;
import io.hiveingestion.crds.spec.KerberosSpec;
import io.hiveingestion.crds.spec.SaslSpec;
import io.hiveingestion.crds.spec.SecretKeyRef;
import io.hiveingestion.crds.spec.TlsSpec;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that become a resource's {@code tls}, {@code sasl} and {@code kerberos}. */
final class SecurityOptions {
  private static final String SECRET = "NAME/KEY";

  static final class InSecret implements ITypeConverter<SecretKeyRef> {
    @Override
    public SecretKeyRef convert(String text) {
      if (!text.matches(Forms.OBJECT_NAME + "/" + Forms.OBJECT_KEY)) {
        // It may be the password itself, so it is not repeated.
        throw new TypeConversionException(
            "give a Secret and its key, such as my-user/password, and --secrets.");
      }
      String[] nameAndKey = text.split("/", 2);
      return new SecretKeyRef(nameAndKey[0], nameAndKey[1]);
    }
  }

  @Option(names = "--tls", description = "Connect by TLS. The next three imply it.")
  boolean tls;

  @Option(
      names = "--tls-ca",
      paramLabel = SECRET,
      converter = InSecret.class,
      description = "The brokers' CA, in a Secret.")
  @Nullable SecretKeyRef ca;

  @Option(
      names = "--tls-certificate",
      paramLabel = SECRET,
      converter = InSecret.class,
      description = "The certificate for mutual TLS, in a Secret.")
  @Nullable SecretKeyRef certificate;

  @Option(
      names = "--tls-key",
      paramLabel = SECRET,
      converter = InSecret.class,
      description = "Its private key, in a Secret.")
  @Nullable SecretKeyRef key;

  @Option(
      names = "--sasl-mechanism",
      paramLabel = "MECHANISM",
      description = "${COMPLETION-CANDIDATES}. Default: SCRAM-SHA-512.")
  SaslSpec.Mechanism mechanism = SaslSpec.Mechanism.SCRAM_SHA_512;

  @Option(names = "--sasl-username", paramLabel = "USER", description = "Kafka's user.")
  @Nullable String username;

  @Option(
      names = "--sasl-password",
      paramLabel = SECRET,
      converter = InSecret.class,
      description = "That user's password, in a Secret.")
  @Nullable SecretKeyRef password;

  @Option(
      names = "--kerberos-principal",
      paramLabel = "PRINCIPAL",
      description = "For HDFS and the metastore, and for Kafka with the mechanism GSSAPI.")
  @Nullable String principal;

  @Option(
      names = "--kerberos-keytab",
      paramLabel = SECRET,
      converter = InSecret.class,
      description = "Its keytab, in a Secret.")
  @Nullable SecretKeyRef keytab;

  @Option(
      names = "--kerberos-krb5-conf",
      paramLabel = SECRET,
      converter = InSecret.class,
      description = "The realm's krb5.conf, in a Secret.")
  @Nullable SecretKeyRef krb5Conf;

  /** Why the options do not go together. */
  Optional<String> mistake() {
    if ((certificate == null) != (key == null) || (username == null) != (password == null)) {
      return Optional.of(
          "Give --tls-certificate with --tls-key, and --sasl-username with --sasl-password.");
    }
    if (kerberos() == null
        && (gssapi() || principal != null || keytab != null || krb5Conf != null)) {
      return Optional.of(
          "For Kerberos, give --kerberos-principal, --kerberos-keytab and --kerberos-krb5-conf.");
    }
    if (gssapi() && username != null) {
      return Optional.of("GSSAPI takes no --sasl-username and --sasl-password. Remove them.");
    }
    return principal == null || principal.matches(Forms.PRINCIPAL)
        ? Optional.empty()
        : Optional.of("--kerberos-principal " + KerberosSpec.NOT_A_PRINCIPAL);
  }

  @Nullable TlsSpec tls() {
    return tls || ca != null || key != null ? new TlsSpec(ca, certificate, key) : null;
  }

  @Nullable SaslSpec sasl() {
    return gssapi() || username != null ? new SaslSpec(mechanism, username, password) : null;
  }

  @Nullable KerberosSpec kerberos() {
    return principal == null || keytab == null || krb5Conf == null
        ? null
        : new KerberosSpec(principal, keytab, krb5Conf);
  }

  private boolean gssapi() {
    return mechanism == SaslSpec.Mechanism.GSSAPI;
  }
}
