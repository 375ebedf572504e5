package io.hiveingestion.runtime.source;

import io.hiveingestion.runtime.hive.KerberosLogin;
import java.util.Map;
import javax.security.auth.Subject;
import javax.security.auth.login.Configuration;
import javax.security.auth.login.LoginContext;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.auth.Login;
import org.jspecify.annotations.Nullable;

/** Gives Kafka's clients the process's {@link KerberosLogin}, in place of one of their own. */
public final class KafkaKerberos implements Login {
  private String serviceName = "";

  @Override
  public void configure(
      Map<String, ?> settings,
      String context,
      Configuration jaas,
      AuthenticateCallbackHandler callbacks) {
    serviceName = String.valueOf(settings.get(SaslConfigs.SASL_KERBEROS_SERVICE_NAME));
  }

  /** Kafka does not use the result. */
  @Override
  public @Nullable LoginContext login() {
    return null;
  }

  @Override
  public Subject subject() {
    return KerberosLogin.current().subject();
  }

  @Override
  public String serviceName() {
    return serviceName;
  }

  @Override
  public void close() {}
}
