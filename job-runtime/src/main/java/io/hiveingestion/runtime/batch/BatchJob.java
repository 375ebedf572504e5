package io.hiveingestion.runtime.batch;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import io.hiveingestion.crds.check.InvalidSpecException;
import io.hiveingestion.crds.check.Problem;
import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.check.ResourceFile;
import io.hiveingestion.crds.spec.ColumnSpec;
import io.hiveingestion.crds.spec.HiveSourceSpec;
import io.hiveingestion.crds.spec.IngestionSpec;
import io.hiveingestion.crds.spec.SinkSpec;
import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.crds.status.Counts;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.commit.Committer;
import io.hiveingestion.runtime.commit.Entry;
import io.hiveingestion.runtime.commit.stream.Resumption;
import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.Warehouse;
import io.hiveingestion.runtime.job.Launch;
import io.hiveingestion.runtime.job.Takeover;
import io.hiveingestion.runtime.plan.Plan;
import io.hiveingestion.runtime.plan.PlanContext;
import io.hiveingestion.runtime.plan.Planner;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.transform.RowPath;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A batch ingestion, checked and ready to run in this process. It commits once, when all is
 * written. Run it in the thread that made it, where Flink's planner keeps its state.
 */
public final class BatchJob {
  private final Warehouse warehouse;
  private final Instant scheduledTime;
  private final BatchSource source;
  private final Plan plan;
  private volatile @Nullable BatchOutput output;

  public record Result(Counts counts, Instant committedAt) {}

  /** Adds to the problems that reading the resource found, and throws if there is any. */
  public BatchJob(
      ResourceFile resource, Problems problems, Warehouse warehouse, Instant scheduledTime) {
    this.warehouse = warehouse;
    this.scheduledTime = scheduledTime;
    PlanContext context = PlanContext.of(warehouse, scheduledTime);
    IngestionSpec spec = resource.spec();
    source = open(spec, context, problems);
    List<ColumnSpec> columns =
        source.columns().getFields().stream()
            .map(field ->
                new ColumnSpec(
                    field.getName(),
                    field.getType().asSummaryString().replace(" NOT NULL", ""),
                    null,
                    false,
                    null,
                    null,
                    null,
                    null))
            .toList();
    try {
      plan =
          Planner.plan(
              new ResourceFile(
                  resource.name(), spec.withSource(spec.source().withColumns(columns))),
              problems,
              context);
    } catch (InvalidSpecException e) {
      // The user wrote no such field.
      throw new InvalidSpecException(
          e.problems().stream()
              .map(problem ->
                  new Problem(
                      problem.path().replaceFirst("^spec\\.source\\.columns.*", "spec.source.hive"),
                      problem.message()))
              .toList());
    }
  }

  /** A run whose id is in the table's log is not repeated, and gives the result that it had. */
  public Result run(String id) throws InterruptedException {
    ResourceFile resource = plan.resource();
    Launch launch =
        Takeover.of(plan, warehouse, (last, table) -> Resumption.ofBatch(resource, last));
    Entry.State state = launch.takeover().state();
    Entry.Run earlier = state.runs().get(resource.name());
    if (earlier == null || !earlier.id().equals(id)) {
      state = writeAndCommit(launch, id);
    }
    return new Result(
        requireNonNull(state.runs().get(resource.name())).counts(),
        Instant.ofEpochMilli(requireNonNull(state.lastCommit())));
  }

  public Plan plan() {
    return plan;
  }

  /**
   * For a job that reads a table: passes its first rows on, and writes nothing. A refused row comes
   * with its file, and is not counted.
   */
  public Counts preview(int most, RowPath.Sink sink, BiConsumer<String, Rejection> refused) {
    try (RowPath path = new RowPath(plan, sink)) {
      ((TableScan) source)
          .readFirst(most, plan, rows -> path.accept(rows, scheduledTime.toEpochMilli()), refused);
      return path.counts();
    }
  }

  /** What has been read so far. Any thread may ask. */
  public Counts progress() {
    BatchOutput current = output;
    return current == null ? Counts.NONE : current.progress();
  }

  private Entry.State writeAndCommit(Launch launch, String id) throws InterruptedException {
    try (Metastore metastore = warehouse.metastore()) {
      Committer committer = launch.committer(metastore, 0, last -> last.orElseThrow().state());
      BatchOutput written =
          new BatchOutput(launch, committer.last().writer().epoch(), scheduledTime);
      output = written;
      source.read(plan, written);
      Counts counts = written.counts();
      Entry.State state =
          committer
              .last()
              .state()
              .plus(counts, System.currentTimeMillis())
              .with(plan.resource().name(), new Entry.Run(id, counts));
      if (plan.spec().sink().mode() == SinkSpec.Mode.APPEND) {
        committer.commit(state, written.flush());
      } else {
        requireSafeToOverwrite(launch.table().name(), written);
        committer.overwrite(state, launch.table().name(), written.flush());
      }
      launch.expireDeadLetters(committer, metastore);
      return state;
    }
  }

  private void requireSafeToOverwrite(TableName table, BatchOutput written) {
    Counts counts = written.counts();
    String objection;
    if (2 * counts.deadLetters() > counts.records()) {
      objection = "that is most of them";
    } else if (counts.deadLetters() > 0 && written.hasRead(table)) {
      objection = "it holds their only copy";
    } else if (plan.spec().deadLetters().exceededBy(counts.deadLetters(), counts.records())) {
      objection = "that is over spec.deadLetters.maxPercent. Mend them, or raise it";
    } else {
      return;
    }
    throw IngestionException.of(
        Failure.Reason.TABLE_MISMATCH,
        "%s is not overwritten: %d of %d records were refused, and %s. The first: %s"
            .formatted(
                table,
                counts.deadLetters(),
                counts.records(),
                objection,
                written.firstRejection()));
  }

  private static BatchSource open(IngestionSpec spec, PlanContext context, Problems problems) {
    HiveSourceSpec hive = requireNonNull(spec.source().hive());
    if (problems.all().stream()
        .anyMatch(
            problem -> problem.path().matches("spec\\.(source(\\.hive.*)?|hive.*|timeZone)"))) {
      problems.throwIfAny();
    }
    String path = hive.table() != null ? "spec.source.hive.table" : "spec.source.hive.query";
    try {
      return hive.table() != null
          ? new TableScan(TableName.parse(hive.table()), context.warehouse())
          : new QueryScan(requireNonNull(hive.query()), spec, context);
    } catch (InvalidSpecException e) {
      e.problems().forEach(problem -> problems.add(problem.path(), problem.message()));
      throw new InvalidSpecException(problems.all());
    } catch (RuntimeException e) {
      Optional<Failure> failure =
          Throwables.getCausalChain(e).stream()
              .filter(IngestionException.class::isInstance)
              .map(cause -> ((IngestionException) cause).failure())
              .findFirst();
      if (failure.isPresent() && !failure.get().reason().permanent()) {
        problems.throwIfAny();
        throw e;
      }
      problems.add(
          path,
          failure
              .map(Failure::message)
              .orElseGet(() ->
                  IngestionException.deepestMessage(e).replaceFirst("\\.$", "")
                      + ". Write one SELECT in Flink SQL, with tables as database.table, and `backticks` around a name that is a keyword."));
      throw new InvalidSpecException(problems.all());
    }
  }
}
