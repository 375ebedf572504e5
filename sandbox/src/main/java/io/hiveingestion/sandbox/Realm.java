package io.hiveingestion.sandbox;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A Kerberos realm on MIT's KDC, whose programs must be on the {@code PATH}. */
public final class Realm implements AutoCloseable {
  public static final String NAME = "SANDBOX.TEST";

  private final Path folder;
  private final String address;
  private volatile @Nullable Process kdc;

  Realm(Path folder, String host) throws IOException {
    this.folder = Files.createDirectories(folder);
    address = InetAddress.getByName(host).getHostAddress() + ":" + Ports.free();
    // By default a server would take a ticket for five minutes past its end.
    Files.writeString(
        krb5Conf(),
        """
        [libdefaults]
        default_realm = %1$s
        dns_lookup_kdc = false
        clockskew = 2
        renew_lifetime = 1d
        [realms]
        %1$s = {
          kdc = %2$s
        }
        """
            .formatted(NAME, address));
    Files.writeString(
        folder.resolve("kdc.conf"),
        """
        [kdcdefaults]
        kdc_listen = %2$s
        kdc_tcp_listen = %2$s
        [realms]
        %1$s = {
          database_name = %3$s/principals
          key_stash_file = %3$s/stash
          max_renewable_life = 1d
          default_principal_flags = +preauth
        }
        [logging]
        default = STDERR
        """
            .formatted(NAME, address, folder));
    run("kdb5_util", "create", "-s", "-P", UUID.randomUUID().toString());
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    start();
  }

  public Path krb5Conf() {
    return folder.resolve("krb5.conf");
  }

  /** The KDC's, as host:port. */
  public String address() {
    return address;
  }

  /** Makes a principal, and returns its keytab. */
  public Path add(String name, Duration ticketLife, Duration renewableFor) {
    admin(
        "addprinc",
        "-randkey",
        "-maxlife",
        ticketLife.toSeconds() + "s",
        "-maxrenewlife",
        renewableFor.toSeconds() + "s",
        name);
    return newKeys(name);
  }

  public Path add(String name) {
    return add(name, Duration.ofDays(1), Duration.ofDays(1));
  }

  /** Returns a new keytab, and voids the principal's earlier ones. */
  public Path newKeys(String name) {
    Path keytab = folder.resolve(UUID.randomUUID() + ".keytab");
    admin("ktadd", "-k", keytab.toString(), name);
    return keytab;
  }

  /** Runs a command of {@code kadmin}. */
  public void admin(String... command) {
    run("kadmin.local", command);
  }

  /** It has a line with ISSUE for each ticket. */
  public List<String> log() {
    try {
      return Files.readAllLines(folder.resolve("log"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Starts a KDC that was closed, on the same port and with the same principals. */
  public void start() throws IOException {
    long earlier = starts();
    Process started = program("krb5kdc", "-n").start();
    kdc = started;
    while (starts() == earlier) {
      if (started.onExit().completeOnTimeout(null, 20, MILLISECONDS).join() != null) {
        throw new IllegalStateException("The KDC did not start: " + log());
      }
    }
  }

  @Override
  public void close() {
    Process running = kdc;
    if (running != null) {
      running.destroyForcibly().onExit().join();
    }
  }

  private long starts() {
    return log().stream().filter(line -> line.endsWith("commencing operation")).count();
  }

  private void run(String name, String... arguments) {
    try {
      if (program(name, arguments).start().onExit().join().exitValue() != 0) {
        throw new IllegalStateException(name + " failed: " + log());
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot run " + name + ", a program of MIT Kerberos", e);
    }
  }

  private ProcessBuilder program(String name, String... arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(name)
            .redirectErrorStream(true)
            .redirectOutput(Redirect.appendTo(folder.resolve("log").toFile()));
    builder.command().addAll(List.of(arguments));
    builder.environment().put("KRB5_CONFIG", krb5Conf().toString());
    builder.environment().put("KRB5_KDC_PROFILE", folder.resolve("kdc.conf").toString());
    return builder;
  }
}
