package io.hiveingestion.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.hiveingestion.sandbox.servers.ChildMain;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One server of a {@link Sandbox}: a child JVM that runs {@link ChildMain}. */
public final class Server {
  private static final int START_TIMEOUT_SECONDS = 120;
  private static final int LOG_LINES_SHOWN = 30;

  /** Servers here live briefly, so a quick start counts for more than top speed. */
  private static final List<String> JVM_OPTIONS =
      List.of(
          "-XX:TieredStopAtLevel=1",
          "-XX:+UseSerialGC",
          "-Xms128m",
          "-Xmx1g",
          "-XX:-UsePerfData",
          "--enable-native-access=ALL-UNNAMED",
          "--sun-misc-unsafe-memory-access=allow",
          "-Djava.net.preferIPv4Stack=true");

  private final String name;
  private final Path folder;
  private final Path log;
  private final int port = Ports.free();
  private final List<String> extraArguments;
  private Map<String, String> settings = Map.of();
  private String host = Ports.LOOPBACK;
  private List<String> options = List.of();
  private @Nullable String jars;
  private @Nullable Process process;

  Server(String name, Path sandboxFolder, String... extraArguments) {
    this.name = name;
    this.folder = sandboxFolder.resolve(name);
    this.log = sandboxFolder.resolve(name + ".log");
    this.extraArguments = List.of(extraArguments);
  }

  /** A metastore of Hive 2.3 or 4, whose jars the class path names. It is not started yet. */
  public static Server otherMetastore(Path folder, String classPath) {
    Server server = new Server("other-metastore", folder, "file:" + folder.resolve("warehouse"));
    server.jars = classPath;
    return server;
  }

  /** Gives it Hadoop settings, which are read at each start. */
  Server with(Map<String, String> hadoop) {
    settings = hadoop;
    return this;
  }

  /** Has it use the realm, and go by the name that its principal has. */
  Server in(Realm realm, String hostName) {
    options = List.of("-Djava.security.krb5.conf=" + realm.krb5Conf());
    host = hostName;
    return this;
  }

  public int port() {
    return port;
  }

  /** Starts a stopped server, on the same port and with the same data, and waits till it serves. */
  public void start() {
    if (process == null) {
      launch();
      awaitServing();
    }
  }

  /** Kills the server, as a crash would. */
  public void stop() {
    if (process != null) {
      process.destroyForcibly().onExit().join();
      process = null;
    }
  }

  String address() {
    return host + ":" + port;
  }

  void launch() {
    ProcessBuilder builder =
        new ProcessBuilder(command())
            .directory(folder.toFile())
            .redirectError(Redirect.appendTo(log.toFile()));
    // Java takes the encoding of file names from the locale.
    builder.environment().put("LC_ALL", "C.UTF-8");
    try {
      Files.createDirectories(folder);
      process = builder.start();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot launch the sandbox's " + name + " in " + folder, e);
    }
  }

  void awaitServing() {
    Process child = requireNonNull(process);
    boolean serving =
        CompletableFuture.supplyAsync(
                () -> child.inputReader(UTF_8).lines().anyMatch(ChildMain.SERVING::equals),
                task -> new Thread(task, name + "-start").start())
            .completeOnTimeout(false, START_TIMEOUT_SECONDS, TimeUnit.SECONDS)
            .join();
    if (!serving) {
      stop();
      throw new IllegalStateException(
          "The sandbox's %s did not start on %s. Its log, %s, ends with:%n%s"
              .formatted(name, address(), log, endOfLog()));
    }
  }

  private List<String> command() {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(JVM_OPTIONS);
    command.addAll(options);
    // A killed JVM does not clear its temporary files away.
    command.add("-Djava.io.tmpdir=" + folder);
    settings.forEach((key, value) -> command.add("-D" + ChildMain.SETTING + key + "=" + value));
    command.addAll(List.of("-cp", classPath(), ChildMain.class.getName()));
    command.addAll(List.of(name, host, Integer.toString(port)));
    command.addAll(extraArguments);
    return command;
  }

  /** The build puts the servers' jars in {@code lib}, beside this module's classes and its jar. */
  private String classPath() {
    Path code =
        Path.of(
            URI.create(
                Server.class.getProtectionDomain().getCodeSource().getLocation().toString()));
    if (jars != null) {
      return code + File.pathSeparator + jars;
    }
    Path lib = code.resolveSibling("lib");
    if (!Files.isDirectory(lib)) {
      throw new IllegalStateException(
          "The servers' jars are not in %s. Build the sandbox module first.".formatted(lib));
    }
    return code + File.pathSeparator + lib + File.separator + "*";
  }

  private String endOfLog() {
    try {
      List<String> lines = new String(Files.readAllBytes(log), UTF_8).lines().toList();
      return String.join(
          "\n", lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size()));
    } catch (IOException e) {
      return e.toString();
    }
  }
}
