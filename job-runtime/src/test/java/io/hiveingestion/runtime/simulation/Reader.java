package io.hiveingestion.runtime.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveingestion.crds.spec.SinkSpec;
import io.hiveingestion.runtime.commit.Entry;
import java.time.Instant;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.Partition;

/** Reads the table as a query would, with no code of the product, and holds it to its promises. */
final class Reader {
  private final World world;
  private final IdentityHashMap<byte[], int[]> idsByContent = new IdentityHashMap<>();
  private final Map<String, List<SimulatedTopic.Message>> byPartition;
  private final BitSet seen = new BitSet();
  private final BitSet seenDead = new BitSet();

  Reader(World world) {
    this.world = world;
    this.byPartition =
        world.topic.all.stream()
            .collect(
                Collectors.groupingBy(message ->
                    World.FOLDER
                        + "/dt="
                        + message.partition().values().get(0)
                        + "/hr="
                        + message.partition().values().get(1)));
  }

  /** What must hold after every step. */
  void check() {
    BitSet ids = query();
    boolean hidden = world.plan.spec().sink().visibility() == SinkSpec.Visibility.FINISH;
    BitSet dead = new BitSet();
    deadLetters().forEach(dead::set);
    seenDead.or(dead);
    seenDead.stream()
        .forEach(
            id -> require(hidden || dead.get(id) || ids.get(id), "a dead letter is lost:", id));
    byPartition.forEach((folder, messages) -> {
      if (world.disk.get(folder + "/_SUCCESS") != null) {
        messages.forEach(message ->
            require(
                isExcused(message) || ids.get(message.id()),
                "_SUCCESS is early, without",
                message));
      }
    });
    String property =
        world
            .catalog
            .tables()
            .get(World.TABLE)
            .getParameters()
            .get("hiveingestion.completeThrough");
    long through = property == null ? 0 : Instant.parse(property).toEpochMilli();
    for (SimulatedTopic.Message message : world.topic.all) {
      if (!isExcused(message) && !ids.get(message.id())) {
        require(!seen.get(message.id()), "a row has gone:", message);
        long visibleAfter =
            hidden ? message.eventTime() / 3_600_000 * 3_600_000 + 3_599_999 : message.eventTime();
        require(visibleAfter >= through, "the table property is early, without", message);
      }
    }
    seen.or(ids);
  }

  /** What must hold once the job has had peace. */
  void checkEnd() {
    BitSet ids = query();
    List<Integer> dead =
        world.topic.all.stream()
            .map(SimulatedTopic.Message::id)
            .filter(id -> world.refuses(true, id))
            .toList();
    world.topic.all.forEach(message ->
        require(ids.get(message.id()) || dead.contains(message.id()), "a row is lost:", message));
    require(deadLetters().sorted().boxed().toList().equals(dead), "the dead letters are not", dead);
    require(
        world.disk.files(World.FOLDER + "_dead_letters/dt=" + SimulatedWriters.OLD_DAY).isEmpty(),
        "files are left of",
        SimulatedWriters.OLD_DAY);
    byPartition.forEach((folder, messages) ->
        require(
            world.disk.get(folder + "/_SUCCESS") != null
                || messages.stream().allMatch(message -> dead.contains(message.id())),
            "no _SUCCESS in",
            folder));
    Stream.of("/_open", "/.ingestion/staging")
        .flatMap(folder -> world.disk.files(World.FOLDER + folder).stream())
        .forEach(file -> require(false, "a file is left:", file));
    world.catalog.partitions().values().forEach(this::checkRowCount);
    Entry last = world.lastEntry().orElseThrow();
    require(
        last.state().counts().rows() == world.rowsInTheEnd()
            && last.state().counts().deadLetters() - last.state().deadLetters().removed()
                == dead.size(),
        "the count is wrong:",
        last.state().counts());
    require(
        last.stream().ledger().sum() == world.topic.all.size(),
        "the ledger is wrong:",
        last.stream().ledger());
  }

  private void checkRowCount(Partition partition) {
    String rows = partition.getParameters().get("numRows");
    int stored =
        world.disk.files(partition.getSd().getLocation().substring("sim:".length())).stream()
            .mapToInt(file -> ids(world.disk.get(file).content).length)
            .sum();
    require(rows == null || Integer.parseInt(rows) == stored, "stale statistics:", partition);
  }

  /** It may come after its partition is finished. */
  private boolean isExcused(SimulatedTopic.Message message) {
    return message.late() || world.refuses(false, message.id());
  }

  /** While a retry is published, one may be there twice. */
  private IntStream deadLetters() {
    return world.catalog.deadLetters().values().stream()
        .flatMap(partition ->
            Stream.ofNullable(
                world.disk.get(partition.getSd().getLocation().substring("sim:".length()))))
        .flatMap(folder -> folder.children.entrySet().stream())
        .filter(file -> !file.getKey().startsWith("_"))
        .flatMapToInt(file ->
            IntStream.of(idsByContent.computeIfAbsent(file.getValue().content, Reader::ids)));
  }

  private BitSet query() {
    BitSet ids = new BitSet();
    for (Partition partition : world.catalog.partitions().values()) {
      Disk.Node folder = world.disk.get(partition.getSd().getLocation().substring("sim:".length()));
      require(
          folder != null,
          "the metastore leads to no folder, so its rows are lost:",
          partition.getSd().getLocation());
      folder.children.forEach((name, file) -> {
        if (!name.startsWith("_") && !name.startsWith(".")) {
          require(file.content.length > 0, "a file is half written:", name);
          for (int id : idsByContent.computeIfAbsent(file.content, Reader::ids)) {
            require(!ids.get(id), "a row is there twice:", id);
            ids.set(id);
          }
        }
      });
    }
    return ids;
  }

  private static int[] ids(byte[] content) {
    return new String(content, UTF_8).lines().mapToInt(Integer::parseInt).toArray();
  }

  private static void require(boolean holds, String otherwise, Object what) {
    if (!holds) {
      throw new AssertionError(otherwise + " " + what);
    }
  }
}
