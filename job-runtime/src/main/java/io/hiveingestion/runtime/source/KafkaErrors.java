package io.hiveingestion.runtime.source;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import io.hiveingestion.crds.check.InvalidSpecException;
import io.hiveingestion.crds.spec.KafkaSpec;
import io.hiveingestion.crds.spec.SaslSpec;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.IllegalSaslStateException;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.UnsupportedSaslMechanismException;
import org.ietf.jgss.GSSException;

/** Puts what Kafka's client throws as a field, a cause and a cure. */
public record KafkaErrors(KafkaSettings settings) {
  public RuntimeException explain(Exception error) {
    Throwable root = Throwables.getRootCause(error);
    // The subclasses are a broker's refusals, such as of a login.
    if ((root instanceof ConfigException || root.getClass() == InvalidConfigurationException.class)
        && !String.valueOf(root.getMessage()).contains("bootstrap")) {
      return new InvalidSpecException(
          KafkaSpec.PATH + ".properties",
          String.valueOf(root.getMessage()).replaceFirst("\\.$", "")
              + ". Correct it, or remove it.");
    }
    return refusal(error)
        .map(this::refused)
        .orElseGet(() ->
            failure(
                Failure.Reason.KAFKA_UNAVAILABLE,
                "cannot be reached (%s). Check spec.source.kafka.bootstrapServers, that tls and sasl are as that listener expects, and that the brokers are up and advertise addresses that work from here."
                    .formatted(IngestionException.describe(error))))
        .causedBy(error);
  }

  <T> T await(Future<T> reply) {
    return await(reply, this::explain);
  }

  static <T> T await(Future<T> reply, Function<Exception, RuntimeException> explain) {
    try {
      return reply.get();
    } catch (ExecutionException e) {
      throw explain.apply(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw explain.apply(e);
    }
  }

  IngestionException refused(String rest) {
    return failure(Failure.Reason.KAFKA_REFUSED, rest);
  }

  /** The message goes on from the brokers' address. */
  IngestionException failure(Failure.Reason reason, String rest) {
    return IngestionException.of(
        reason, "Kafka at %s %s".formatted(settings.spec().bootstrapServers(), rest));
  }

  private Optional<String> refusal(Exception error) {
    String cause = IngestionException.deepestMessage(error);
    if (has(error, TopicAuthorizationException.class)) {
      return Optional.of(
          "does not let %s read the topics (%s). Grant it Describe and Read on spec.source.kafka.%s."
              .formatted(
                  user(),
                  cause,
                  settings.spec().topicPattern() == null ? "topics" : "topicPattern"));
    }
    if (has(error, GroupAuthorizationException.class)) {
      return Optional.of(
          "does not let %s use the group '%s'. Grant it Read on that, or change spec.source.kafka.groupId."
              .formatted(user(), settings.groupId()));
    }
    if (has(error, SslAuthenticationException.class)) {
      return Optional.of(handshake(error).formatted(cause));
    }
    if (has(error, UnsupportedSaslMechanismException.class)) {
      return Optional.of(
          "does not offer this login (%s). Correct spec.source.kafka.sasl.mechanism."
              .formatted(cause));
    }
    if (has(error, IllegalSaslStateException.class)) {
      return Optional.of(
          "takes no login on this listener. Remove spec.source.kafka.sasl, or use the port of another.");
    }
    if (has(error, AuthenticationException.class) && settings.spec().usesKerberos()) {
      return Optional.of(
          "does not take the Kerberos login of %s (%s). Name the brokers' hosts as their principals have them. If those do not begin with kafka/, set sasl.kerberos.service.name in spec.source.kafka.properties."
              .formatted(user(), kerberosCause(error).orElse(cause)));
    }
    return has(error, AuthenticationException.class)
        ? Optional.of(
            "refuses the login of %s (%s). Check the username, password and mechanism in spec.source.kafka.sasl."
                .formatted(user(), cause))
        : Optional.empty();
  }

  /** Beneath the KDC's answer, Java has only its own failure to read that as a ticket. */
  private static Optional<String> kerberosCause(Exception error) {
    return Throwables.getCausalChain(error).stream()
        .filter(GSSException.class::isInstance)
        .findFirst()
        .map(Throwable::getMessage);
  }

  private static String handshake(Exception error) {
    if (has(error, CertificateExpiredException.class)
        || has(error, CertificateNotYetValidException.class)) {
      return "has a certificate that is not valid now (%s). Renew it, or correct this machine's clock.";
    }
    if (has(error, CertPathBuilderException.class)
        || has(error, CertPathValidatorException.class)) {
      return "has a certificate from a CA that is not trusted (%s). Name the CA of the brokers, which may not be that of the users, in spec.source.kafka.tls.ca.";
    }
    if (has(error, CertificateException.class)) {
      return "has a certificate for another host (%s). Use a name that it lists, in spec.source.kafka.bootstrapServers and in what the brokers advertise.";
    }
    return "ends the TLS handshake (%s). If it asks for mutual TLS, give spec.source.kafka.tls.certificate and its key, from a CA that it trusts, and not expired.";
  }

  private String user() {
    SaslSpec sasl = settings.spec().sasl();
    if (sasl == null) {
      return "this client";
    }
    return "'%s'"
        .formatted(
            settings.spec().usesKerberos()
                ? requireNonNull(settings.kerberos()).principal()
                : sasl.username());
  }

  private static boolean has(Exception error, Class<? extends Throwable> kind) {
    return Throwables.getCausalChain(error).stream().anyMatch(kind::isInstance);
  }
}
