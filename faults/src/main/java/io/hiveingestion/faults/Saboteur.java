package io.hiveingestion.faults;

import com.google.common.base.Stopwatch;
import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import io.hiveingestion.faults.Resource.Sink;
import io.hiveingestion.sandbox.HdfsCluster;
import io.hiveingestion.sandbox.Server;
import java.io.IOException;
import java.util.Locale;
import java.util.Random;

/** Keeps a job running, inflicts faults on it, and counts what they hit. */
final class Saboteur {
  private static final int MAX_PARALLELISM = Feed.KAFKA_PARTITIONS + 1;
  private static final int MAX_COMMITS_BEFORE_FAULT = 6;

  /** More than the log keeps, so that some sleepers find their next entry's number free again. */
  private static final int MAX_COMMITS_WHILE_FROZEN = 30;

  private final Rig rig;
  private final Random random;
  private final String javaOptions;
  private final Multiset<Fault> inflicted = EnumMultiset.create(Fault.class);
  private final Stopwatch sinceLaunch = Stopwatch.createStarted();
  private Target target;
  private long startUpMillis;
  private int hitCommitting;
  private int leftHalfPublished;
  private int leftHalfFinished;

  Saboteur(Rig rig, Resource resource, Random random, String javaOptions)
      throws IOException, InterruptedException {
    this.rig = rig;
    this.random = random;
    this.javaOptions = javaOptions;
    target = new Target(rig, resource, javaOptions);
    target.awaitCommits(1);
    startUpMillis = sinceLaunch.elapsed().toMillis();
  }

  void inflict(Fault fault) throws IOException, InterruptedException {
    await(fault.moment);
    Resource resource = usualResource();
    switch (fault) {
      case KILL_IN_START_UP, KILL_AT_ANY_MOMENT, KILL_IN_COMMIT, KILL_IN_FINISH ->
          killAndLaunch(resource);
      case FREEZE_IN_COMMIT, FREEZE_IN_FINISH -> freezeAndReplace(resource);
      case RESCALE -> change(resource.withParallelism(otherParallelism(resource)));
      case ADD_COLUMN -> change(resource.withAnotherColumn());
      case RENAME_WHILE_RUNNING -> launchBeside(resource.named("events-" + inflicted.size()));
      case TURN_COMPACTION_OFF -> change(resource.with(Sink.NO_COMPACTION));
      case DELAY_VISIBILITY -> change(resource.with(Sink.VISIBLE_AT_FINISH));
      case RESTART_KAFKA -> restart(rig.sandbox().kafka());
      case RESTART_METASTORE -> restart(rig.sandbox().metastore());
      case FAIL_OVER_IN_COMMIT, FAIL_OVER_IN_FINISH -> {
        ((HdfsCluster) rig.store()).failOver();
        target.awaitCommits(1);
      }
    }
    inflicted.add(fault);
  }

  /** Kills the job once it has got over the last fault. Returns the resource to go on with. */
  Resource end() throws IOException, InterruptedException {
    target.awaitCommits(1);
    target.job().kill();
    return usualResource();
  }

  Figures addTo(Figures figures) {
    figures.add("Faults", inflicted.size());
    inflicted.forEachEntry((fault, count) ->
        figures.add("  " + fault.name().toLowerCase(Locale.ROOT).replace('_', ' '), count));
    return figures
        .add("Faults that hit a job that was committing", hitCommitting)
        .add("  and cut a commit short", leftHalfPublished)
        .add("  and left a partition half finished", leftHalfFinished);
  }

  /** Other settings of the sink last for one launch, so that most faults meet the defaults. */
  private Resource usualResource() {
    return target.resource().with(Sink.DEFAULTS);
  }

  private void await(Fault.Moment moment) throws IOException, InterruptedException {
    switch (moment) {
      case START_UP -> {
        if (target.isCommitting()) {
          relaunch();
        }
        // Until then the JVM only loads classes.
        Thread.sleep(random.nextLong(startUpMillis / 4, startUpMillis));
      }
      case ANY -> {
        letWork();
        Thread.sleep(random.nextLong(target.resource().timing().commitInterval().toMillis()));
      }
      case COMMIT -> {
        letWork();
        target.awaitPublishing();
      }
      case FINISH -> {
        if (target.resource().sink() == Sink.NO_COMPACTION) {
          letWork();
          relaunch();
        }
        letWork();
        target.awaitFinishing();
      }
    }
    hitCommitting += moment == Fault.Moment.START_UP ? 0 : 1;
  }

  private void letWork() throws IOException, InterruptedException {
    target.awaitCommits(1);
    if (sinceLaunch.isRunning()) {
      startUpMillis = sinceLaunch.stop().elapsed().toMillis();
    }
    target.awaitCommits(random.nextInt(MAX_COMMITS_BEFORE_FAULT));
  }

  private void killAndLaunch(Resource resource) throws IOException, InterruptedException {
    target.job().kill();
    countUnfinishedWork();
    launch(resource);
  }

  private void change(Resource resource) throws IOException, InterruptedException {
    if (random.nextBoolean()) {
      killAndLaunch(resource);
    } else {
      target.job().terminate();
      launch(resource);
    }
    // Else a kill in its start-up could undo the change before it had met a record.
    letWork();
  }

  private void freezeAndReplace(Resource resource) throws IOException, InterruptedException {
    Job sleeper = target.job();
    sleeper.freeze();
    countUnfinishedWork();
    launch(resource);
    sinceLaunch.reset();
    target.awaitCommits(1 + random.nextInt(MAX_COMMITS_WHILE_FROZEN));
    sleeper.thaw();
    sleeper.awaitGivingWay();
  }

  private void launchBeside(Resource resource) throws IOException, InterruptedException {
    Job earlier = target.job();
    launch(resource);
    letWork();
    earlier.awaitGivingWay();
  }

  private void restart(Server server) throws IOException, InterruptedException {
    server.stop();
    server.start();
    target.awaitCommits(1);
  }

  private void relaunch() throws IOException, InterruptedException {
    target.job().kill();
    launch(usualResource());
  }

  private void launch(Resource resource) throws IOException {
    target = new Target(rig, resource, javaOptions);
    sinceLaunch.reset().start();
  }

  private int otherParallelism(Resource resource) {
    return (resource.parallelism() + random.nextInt(MAX_PARALLELISM - 1)) % MAX_PARALLELISM + 1;
  }

  /** Shows whether the faults land where they are aimed. */
  private void countUnfinishedWork() throws IOException {
    if (!target.isCommitting()) {
      return;
    }
    TableFolder folder = rig.folder();
    if (folder.filesUnder(Layout.STAGING).stream().anyMatch(file -> file.endsWith(".pending"))) {
      leftHalfPublished++;
    }
    if (rig.ledger().unfinished().stream()
        .anyMatch(partition ->
            folder.exists(Layout.OPEN + partition)
                && folder.exists(partition)
                && !folder.hasSuccess(partition))) {
      leftHalfFinished++;
    }
  }
}
