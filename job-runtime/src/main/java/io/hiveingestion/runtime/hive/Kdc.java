package io.hiveingestion.runtime.hive;

import static java.nio.file.StandardOpenOption.APPEND;

import com.google.common.base.Throwables;
import com.sun.security.auth.module.Krb5LoginModule;
import io.hiveingestion.crds.check.InvalidSpecException;
import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.spec.KerberosSpec;
import io.hiveingestion.crds.spec.SecretValues;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.security.auth.Subject;
import javax.security.auth.kerberos.KerberosPrincipal;
import javax.security.auth.kerberos.KerberosTicket;
import javax.security.auth.kerberos.KeyTab;
import javax.security.auth.login.LoginException;

/** Gets tickets for the keytab of {@code spec.hive.kerberos}, and says why if it gets none. */
final class Kdc {
  /** Java ends the text of a Kerberos error with its number in RFC 4120. */
  private static final Pattern ERROR_CODE = Pattern.compile("\\((\\d+)\\)");

  private final KerberosSpec spec;
  private final Path keytab;

  /** Makes the spec's krb5.conf that of the process. */
  Kdc(KerberosSpec spec) {
    this.spec = spec;
    Problems problems = new Problems();
    Optional<Path> keys =
        problems.attempt(KerberosSpec.KEYTAB, () -> SecretValues.fileOf(spec.keytab()));
    Optional<Path> settings =
        problems.attempt(KerberosSpec.KRB5_CONF, () -> SecretValues.fileOf(spec.krb5Conf()));
    problems.throwIfAny();
    keytab = keys.orElseThrow();
    use(settings.orElseThrow());
  }

  KerberosPrincipal principal() {
    return new KerberosPrincipal(spec.principal());
  }

  KerberosTicket ticket() {
    if (KeyTab.getInstance(keytab.toFile()).getKeys(principal()).length == 0) {
      throw new InvalidSpecException(
          KerberosSpec.KEYTAB,
          "has no AES key of %s. Give the keytab file itself, not in Base64, and a principal that klist -k shows in it."
              .formatted(spec.principal()));
    }
    try {
      return logIn(
              Map.of(
                  "principal",
                  spec.principal(),
                  "useKeyTab",
                  "true",
                  "keyTab",
                  keytab.toString(),
                  "doNotPrompt",
                  "true"))
          .getPrivateCredentials(KerberosTicket.class)
          .iterator()
          .next();
    } catch (LoginException e) {
      throw explain(e);
    }
  }

  private void use(Path krb5Conf) {
    try {
      Path copy = Files.createTempFile("krb5", ".conf");
      copy.toFile().deleteOnExit();
      Files.write(copy, Files.readAllBytes(krb5Conf));
      // Java would wait 90 s for each KDC that is silent. Of two values it takes the first.
      Files.writeString(
          copy,
          """

          [libdefaults]
          default_realm = %s
          kdc_timeout = 3s
          max_retries = 2
          """
              .formatted(spec.realm()),
          APPEND);
      System.setProperty("java.security.krb5.conf", copy.toString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    try {
      // A login that asks for no ticket is the only public way to have Java read the file.
      logIn(
          Map.of(
              "refreshKrb5Config", "true",
              "isInitiator", "false",
              "principal", "*",
              "useKeyTab", "true",
              "keyTab", keytab.toString(),
              "storeKey", "true",
              "doNotPrompt", "true"));
    } catch (LoginException e) {
      // Java's message may quote a line, and the file may be the keytab, given by mistake.
      throw new InvalidSpecException(
          KerberosSpec.KRB5_CONF,
          "is not a krb5.conf that Java can read. Check its sections and braces, and remove each include and includedir of what is not there.");
    }
  }

  private static Subject logIn(Map<String, String> options) throws LoginException {
    Subject subject = new Subject();
    Krb5LoginModule module = new Krb5LoginModule();
    module.initialize(subject, null, new HashMap<>(), options);
    module.login();
    module.commit();
    return subject;
  }

  private RuntimeException explain(LoginException error) {
    String cause = String.valueOf(error.getMessage());
    Matcher code = ERROR_CODE.matcher(cause);
    return switch (code.find() ? code.group(1) : cause) {
      case "6" ->
          new InvalidSpecException(
              KerberosSpec.PRINCIPAL,
              "the KDC does not know %s. Create it there, or correct the name."
                  .formatted(spec.principal()));
      case "1", "18", "23" ->
          new InvalidSpecException(
              KerberosSpec.PRINCIPAL,
              "%s is locked or has expired (%s). Have the KDC's administrator enable it again."
                  .formatted(spec.principal(), cause));
      case "14", "24", "31", "Checksum failed" ->
          new InvalidSpecException(
              KerberosSpec.KEYTAB,
              "has other keys of %s than the KDC has (%s). Give the latest keytab: each ktadd or new password voids those before it."
                  .formatted(spec.principal(), cause));
      case String text when text.startsWith("Cannot locate KDC") ->
          new InvalidSpecException(
              KerberosSpec.KRB5_CONF,
              "names no KDC of %s. Add one under [realms], or correct the principal's realm."
                  .formatted(spec.realm()));
      default -> unavailable(error);
    };
  }

  private IngestionException unavailable(LoginException error) {
    String message =
        Throwables.getRootCause(error) instanceof IOException
            ? "The KDC of %s cannot be reached (%s). Check its address in %s, and that it is up."
            : "The KDC of %s gives no ticket (%s). Check %s, this machine's clock, and the KDC's log.";
    return IngestionException.of(
            Failure.Reason.KDC_UNAVAILABLE,
            message.formatted(
                spec.realm(), IngestionException.describe(error), KerberosSpec.KRB5_CONF))
        .causedBy(error);
  }
}
