package io.hiveingestion.runtime.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.crds.status.Counts;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.commit.Entry;
import io.hiveingestion.runtime.commit.TableFolders;
import io.hiveingestion.runtime.commit.stream.DeadLetterFiles;
import io.hiveingestion.runtime.commit.stream.Report;
import io.hiveingestion.runtime.commit.time.Sample;
import io.hiveingestion.runtime.hive.PartitionValues;
import io.hiveingestion.runtime.hive.Storage;
import io.hiveingestion.runtime.plan.Plan;
import io.hiveingestion.runtime.source.Positions;
import io.hiveingestion.runtime.transform.FieldSample;
import io.hiveingestion.runtime.write.StagedFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.kafka.common.TopicPartition;

/** One attempt's writers, one for each Kafka partition. */
final class SimulatedWriters {
  static final String OLD_DAY = "2025-03-01";

  private final World world;
  private final boolean corrected;
  private final Storage storage;
  private final long epoch;
  private final Map<TopicPartition, Long> positions;

  SimulatedWriters(World world, Storage storage, Entry takeover, Plan plan) {
    this(
        world,
        storage,
        takeover.writer().epoch(),
        takeover.stream().positions().byPartition(),
        World.isCorrected(plan));
  }

  private SimulatedWriters(
      World world,
      Storage storage,
      long epoch,
      Map<TopicPartition, Long> positions,
      boolean corrected) {
    this.world = world;
    this.storage = storage;
    this.epoch = epoch;
    this.positions = positions;
    this.corrected = corrected;
  }

  /** Each reads at most so many of the records that have arrived. */
  List<Report> read(IntSupplier most) {
    List<Report> reports = new ArrayList<>();
    for (TopicPartition partition : SimulatedTopic.PARTITIONS) {
      long from = positions.get(partition);
      List<SimulatedTopic.Message> read =
          world.topic.arrived(partition).stream().skip(from).limit(most.getAsInt()).toList();
      if (!read.isEmpty()) {
        positions.put(partition, from + read.size());
        long median =
            read.stream()
                .mapToLong(SimulatedTopic.Message::eventTime)
                .sorted()
                .toArray()[(read.size() - 1) / 2];
        Report.Range range =
            new Report.Range(
                partition,
                from,
                new Positions.Place(from + read.size(), null),
                new Sample(median, read.size()));
        reports.add(
            new Report(
                epoch,
                List.of(range),
                stage(read, new ArrayList<>()),
                countsOf(read),
                0,
                FieldSample.NONE));
      }
    }
    return reports;
  }

  /** The dead letters of the wrong spec are old enough to expire. */
  private List<StagedFile> stage(List<SimulatedTopic.Message> messages, List<StagedFile> files) {
    PartitionValues day = new PartitionValues(List.of(corrected ? "2025-03-08" : OLD_DAY));
    messages.stream()
        .collect(
            Collectors.groupingBy(
                message -> world.refuses(corrected, message.id()) ? day : message.partition()))
        .forEach((partition, rows) -> {
          TableName table = partition.equals(day) ? World.TABLE.deadLetters() : World.TABLE;
          StagedFile file =
              new StagedFile(StagedFile.newName(".txt"), table, partition, rows.size());
          files.add(file);
          storage.write(
              staged(file),
              out ->
                  out.write(
                      rows.stream()
                          .map(row -> row.id() + "\n")
                          .collect(joining())
                          .getBytes(UTF_8)));
        });
    return files;
  }

  private Path staged(StagedFile file) {
    return new Path(new TableFolders("sim:" + World.FOLDER).staging(epoch), file.name());
  }

  private Counts countsOf(List<SimulatedTopic.Message> read) {
    long dead = read.stream().filter(message -> world.refuses(corrected, message.id())).count();
    return new Counts(read.size(), read.size() - dead, 0, 0, dead, 0, 0, 0);
  }

  /** Reads the files of dead letters, which hold ids as the table's do. */
  record Letters(World world, Storage storage) implements DeadLetterFiles {
    @Override
    public Rerun rerun(List<Entry.Removal> letters, long epoch) {
      SimulatedWriters writers = new SimulatedWriters(world, storage, epoch, Map.of(), true);
      List<SimulatedTopic.Message> read = read(letters);
      List<StagedFile> files = new ArrayList<>();
      try {
        return new Rerun(writers.stage(read, files), writers.countsOf(read));
      } catch (IngestionException e) {
        files.forEach(file -> world.disk.remove(Disk.path(writers.staged(file))));
        throw e;
      }
    }

    @Override
    public long count(List<Entry.Removal> letters) {
      return read(letters).size();
    }

    private List<SimulatedTopic.Message> read(List<Entry.Removal> letters) {
      return letters.stream()
          .flatMap(day -> day.paths().stream())
          .map(file -> storage.read(file).orElseThrow(() -> SimulatedStorage.failure("no " + file)))
          .flatMap(content -> new String(content, UTF_8).lines())
          .map(id -> world.topic.all.get(Integer.parseInt(id)))
          .toList();
    }
  }
}
