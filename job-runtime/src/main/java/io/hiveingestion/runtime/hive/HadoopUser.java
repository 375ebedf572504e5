package io.hiveingestion.runtime.hive;

import static java.util.Objects.requireNonNullElse;

import io.hiveingestion.crds.check.InvalidSpecException;
import io.hiveingestion.crds.spec.KerberosSpec;
import io.hiveingestion.runtime.IngestionException;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** Who Hadoop's and Hive's clients take this process for. Hadoop has one user for a whole JVM. */
final class HadoopUser {
  private record Choice(KerberosLogin login, Map<String, String> settings) {}

  private static @Nullable Choice chosen;
  private static @Nullable String shortName;

  private HadoopUser() {}

  /** Does not ask the KDC. Without Kerberos, before or now, it leaves Hadoop alone. */
  static synchronized void choose(@Nullable KerberosSpec kerberos, Map<String, String> settings) {
    Choice choice = kerberos == null ? null : new Choice(KerberosLogin.of(kerberos), settings);
    if (Objects.equals(choice, chosen)) {
      return;
    }
    try {
      UserGroupInformation.setConfiguration(HiveSettings.hadoop(settings));
      UserGroupInformation.loginUserFromSubject(choice == null ? null : choice.login().subject());
      shortName = UserGroupInformation.getLoginUser().getShortUserName();
    } catch (IOException | IllegalArgumentException e) {
      throw new InvalidSpecException(
          KerberosSpec.PRINCIPAL,
          "is no user to Hadoop (%s). Check hadoop.security.auth_to_local and hadoop.security.authentication."
              .formatted(IngestionException.deepestMessage(e)));
    }
    chosen = choice;
  }

  /** As {@link #choose}, and throws unless the user has a ticket. */
  static void logIn(@Nullable KerberosSpec kerberos, Map<String, String> settings) {
    choose(kerberos, settings);
    if (kerberos != null) {
      KerberosLogin.of(kerberos).requireTicket();
    }
  }

  /** Without Kerberos, the user that Hadoop's simple authentication takes us for. */
  static synchronized String name() {
    return requireNonNullElse(
        shortName,
        requireNonNullElse(System.getenv("HADOOP_USER_NAME"), System.getProperty("user.name")));
  }
}
