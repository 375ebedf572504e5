package io.hiveingestion.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hiveingestion.faults.Job;
import io.hiveingestion.sandbox.KerberosSandbox;
import io.hiveingestion.sandbox.Realm;
import io.hiveingestion.sandbox.TableReader;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A job outlives its tickets. */
class KerberosExpiryCompatibility {
  private static final int MINUTES = 15;

  private static KerberosSandbox servers;
  private static TableReader reader;

  @BeforeAll
  static void start() throws IOException {
    servers = new KerberosSandbox(Work.folder("kerberos"), "localhost");
    reader = servers.reader();
  }

  @AfterAll
  static void stop() {
    reader.close();
    servers.close();
  }

  @Test
  void ticketsOfTwoMinutesCarryAJobThroughFifteenWithNoRestart() throws Exception {
    Realm realm = servers.realm();
    KerberosUser user =
        new KerberosUser(
            servers, "ingest", realm.add("ingest", Duration.ofMinutes(2), Duration.ofMinutes(5)));
    Orders orders = Orders.behindKerberos(servers, "expiring");
    // Checkpoints that follow closely would keep the first connection to HDFS open for good.
    String spec = orders.spec("", "").replace("500ms", "3s");
    orders.send(10, 0);
    Job job = user.start(spec, user.hive(), "run", "--verbose");
    try {
      orders.awaitEachOnce(reader);
      int linesBeforeTheEnd = 0;
      for (int minute = 1; minute <= MINUTES; minute++) {
        long next = System.nanoTime() + Duration.ofMinutes(1).toNanos();
        if (minute == MINUTES - 1) {
          linesBeforeTheEnd = realm.log().size();
        }
        orders.send(10, minute);
        orders.awaitEachOnce(reader);
        if (minute == MINUTES / 2) {
          missARenewal(job);
        }
        Thread.sleep(Math.max(0, Duration.ofNanos(next - System.nanoTime()).toMillis()));
      }

      assertThat(reader.partitionNames(orders.table)).hasSize(MINUTES + 1);
      assertThat(reader.locations(orders.table))
          .filteredOn(folder -> !folder.contains("/_open/"))
          .as("finished partitions")
          .hasSizeGreaterThanOrEqualTo(MINUTES - 1);
      List<String> lately = realm.log().stream().skip(linesBeforeTheEnd).toList();
      for (String service : List.of("krbtgt", "nn", "metastore", "kafka")) {
        assertThat(lately)
            .anyMatch(line ->
                line.contains("ISSUE") && line.contains(user.principal + " for " + service));
      }
      assertThat(job.output().lines().filter(line -> line.matches(".* Job .* switched from .*")))
          .singleElement()
          .asString()
          .endsWith("CREATED to RUNNING.");
    } finally {
      job.terminate();
    }
    assertThat(user.command(spec, "audit")).contains("The audit passed.");
  }

  /** The KDC is away just when the job asks for its next ticket. */
  private static void missARenewal(Job job) throws Exception {
    long logins = logins(job);
    await().atMost(Duration.ofSeconds(70)).until(() -> logins(job) > logins);
    // Until just before the next login, since a ticket for a service takes the KDC too.
    Thread.sleep(50_000);
    servers.realm().close();
    await().atMost(Duration.ofSeconds(30)).until(() -> job.output().contains("no new one yet"));
    servers.realm().start();
  }

  private static long logins(Job job) throws IOException {
    return job.output().lines().filter(line -> line.contains("Logged in as")).count();
  }
}
