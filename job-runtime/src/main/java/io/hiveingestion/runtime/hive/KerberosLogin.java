package io.hiveingestion.runtime.hive;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.hiveingestion.crds.spec.KerberosSpec;
import io.hiveingestion.crds.status.Failure;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import javax.security.auth.Subject;
import javax.security.auth.kerberos.KerberosTicket;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The login that this process's clients of HDFS, the metastore and Kafka share. It drops a ticket
 * only when it has the next. Hadoop's and Kafka's own logins log out first, so a KDC that is away
 * at that moment would leave them with none.
 */
public final class KerberosLogin {
  private static final Logger LOG = LoggerFactory.getLogger(KerberosLogin.class);
  private static final long SHORTEST_PAUSE_MILLIS = 10_000;

  /** There is one at a time, since Java has one krb5.conf. */
  private static @Nullable KerberosLogin current;

  private final KerberosSpec spec;
  private final Kdc kdc;
  private final Subject subject = new Subject();
  private final ScheduledExecutorService renewals =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder().setNameFormat("kerberos-login").setDaemon(true).build());

  /** Of the latest ticket, or 0 before the first. */
  private volatile long endMillis;

  private KerberosLogin(KerberosSpec spec) {
    this.spec = spec;
    kdc = new Kdc(spec);
    subject.getPrincipals().add(kdc.principal());
  }

  /** Reads the Secrets, and does not ask the KDC yet. */
  public static synchronized KerberosLogin of(KerberosSpec spec) {
    if (current == null || !current.spec.equals(spec)) {
      KerberosLogin next = new KerberosLogin(spec);
      if (current != null) {
        current.renewals.shutdownNow();
      }
      current = next;
    }
    return current;
  }

  public static synchronized KerberosLogin current() {
    return requireNonNull(current);
  }

  /** The same one for good, with whichever ticket is the latest. */
  public Subject subject() {
    return subject;
  }

  /** Logs in unless the ticket is good, and throws with the cause and the cure if that fails. */
  public void requireTicket() {
    if (millisLeft() <= 0) {
      logInOnce();
    }
  }

  private synchronized void logInOnce() {
    if (millisLeft() <= 0) {
      boolean first = endMillis == 0;
      logIn();
      if (first) {
        scheduleRenewal();
      }
    }
  }

  private void logIn() {
    KerberosTicket next = kdc.ticket();
    Set<Object> credentials = subject.getPrivateCredentials();
    // The services' tickets go too: Java takes the first ticket for the one that grants others.
    synchronized (credentials) {
      credentials.removeIf(KerberosTicket.class::isInstance);
      credentials.add(next);
    }
    endMillis = next.getEndTime().toInstant().toEpochMilli();
    LOG.info("Logged in as {}, until {}.", spec.principal(), next.getEndTime().toInstant());
  }

  /** Halfway to the ticket's end, so that tries come closer together as that nears. */
  private void scheduleRenewal() {
    var _ =
        renewals.schedule(
            this::renew, Math.max(SHORTEST_PAUSE_MILLIS, millisLeft() / 2), TimeUnit.MILLISECONDS);
  }

  private void renew() {
    try {
      logIn();
    } catch (RuntimeException e) {
      LOG.warn(
          "The Kerberos ticket has {} s left, and there is no new one yet. {}",
          Math.max(0, millisLeft() / 1000),
          Failure.in(e.toString()).message());
    }
    scheduleRenewal();
  }

  private long millisLeft() {
    return endMillis - System.currentTimeMillis();
  }
}
