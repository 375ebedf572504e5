package io.hiveingestion.faults;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** One job runs undisturbed on the wall clock's time, and must not grow. */
record Soak(Duration length) implements Scenario {
  private static final int RECORDS_PER_SECOND = 500;
  private static final int SAMPLES = 60;
  private static final int WARM_UP_SAMPLES = 12;
  private static final Duration QUERY_PAUSE = Duration.ofSeconds(10);

  /** Ten times the usual number of commits, so that a leak in each of them shows. */
  private static final Resource.Timing TIMING =
      new Resource.Timing(Partitioning.MINUTES, Duration.ofSeconds(1), Duration.ofSeconds(5));

  @Override
  public Figures run(Path work) throws IOException, InterruptedException {
    Resource resource = Resource.of(TIMING);
    try (Rig rig = new Rig(work, Storage.LOCAL, TIMING.partitioning())) {
      Duration step = Duration.ofSeconds(1).dividedBy(RECORDS_PER_SECOND);
      Feed feed =
          rig.feed(Events.flowing(new Random(0), Instant.now(), step, TIMING.maxDelay(), 0));
      List<Vitals> samples;
      try (Background producer = feed.flow(RECORDS_PER_SECOND, () -> false)) {
        Target target = new Target(rig, resource, "");
        target.awaitCommits(1);
        try (Background reader = rig.queries().repeat(QUERY_PAUSE)) {
          samples = sample(target.job(), List.of(producer, reader));
        }
        target.job().terminate();
        rig.requireNoRestart();
      }
      // The last job needs a record of each Kafka partition to tell the time.
      feed.send(Feed.KAFKA_PARTITIONS * 10);
      rig.catchUp(resource, "");
      rig.checkAtRest(resource);
      rig.layout(Resource.TABLE).requireOneFileInEachFinished();
      List<Vitals> warm = samples.subList(WARM_UP_SAMPLES, SAMPLES);
      Vitals.requireFlat(warm);
      return rig.figures()
          .add("Live heap, threads, open files: first sample", samples.getFirst().toString())
          .add("  first after the warm-up", warm.getFirst().toString())
          .add("  last", samples.get(SAMPLES - 1).toString());
    }
  }

  private List<Vitals> sample(Job job, List<Background> others)
      throws IOException, InterruptedException {
    Instant start = Instant.now();
    List<Vitals> samples = new ArrayList<>();
    for (int i = 1; i <= SAMPLES; i++) {
      Instant due = start.plus(length.multipliedBy(i).dividedBy(SAMPLES));
      Thread.sleep(Math.max(0, Duration.between(Instant.now(), due).toMillis()));
      job.requireRunning();
      others.forEach(Background::rethrowFailure);
      Vitals vitals = Vitals.of(job.pid());
      samples.add(vitals);
      System.err.printf("%d of %d: live heap, threads, open files: %s%n", i, SAMPLES, vitals);
    }
    return samples;
  }
}
