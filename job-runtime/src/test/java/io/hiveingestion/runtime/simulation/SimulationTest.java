package io.hiveingestion.runtime.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.hiveingestion.runtime.plan.Plan;
import io.hiveingestion.runtime.row.Names;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The commit protocol under every fault, in histories that their seeds repeat exactly. */
class SimulationTest {
  private static final int RANDOM_HISTORIES = Integer.getInteger("histories", 1_000);
  private static final SimulatedStorage.Kind[] KINDS = SimulatedStorage.Kind.values();
  private static final List<Plan> PLANS =
      List.of(
          World.plan(true, "commit"),
          World.plan(true, "commit"),
          World.plan(true, "finish"),
          World.plan(false, "commit"),
          World.plan(false, "finish"));

  @ParameterizedTest
  @EnumSource(SimulatedStorage.Kind.class)
  void aCrashOrAnUnclearFailureAtAnyOneCallDoesNoHarm(SimulatedStorage.Kind kind) {
    List<String> calls = brief(kind, call -> null).run().calls;
    assertThat(calls).contains("addPartition", "alterPartition", "alterTable", "open", "rmdir");

    for (History.Fault fault : List.of(History.Fault.CRASH, History.Fault.UNCLEAR_FAILURE)) {
      IntStream.range(0, calls.size())
          .parallel()
          .forEach(at ->
              run(
                  brief(kind, call -> call == at ? fault : null),
                  fault + " at call " + at + ", " + calls.get(at)));
    }
    System.out.printf("%s: %d histories%n", kind, 2 * calls.size());
  }

  @Test
  void anyMixOfFaultsAndZombiesDoesNoHarm() {
    IntStream.range(0, RANDOM_HISTORIES)
        .parallel()
        .forEach(seed -> run(random(seed, History.NONE), "seed " + seed));
  }

  @Test
  void aRetryAndAnExpiryLoseAndDoubleNothing() {
    List<Plan> corrected =
        PLANS.stream()
            .map(plan -> plan.spec().sink())
            .map(sink ->
                World.correctedPlan(sink.compaction(), Names.lower(sink.visibility().name())))
            .toList();
    Set<String> calls = new HashSet<>();
    for (int seed = 0; seed < RANDOM_HISTORIES / 10; seed++) {
      Plan with = corrected.get(seed % PLANS.size());
      Duration after = Duration.ofMinutes(20 + seed * 7L % 140);
      History history = random(seed, History.NONE, world -> world.correctedAfter(after, with));
      run(history, "seed " + seed);
      calls.addAll(history.calls);
    }
    assertThat(calls).contains("dropPartition");
  }

  @Test
  void aSeedRepeatsItsHistory() {
    assertThat(random(7, History.NONE).run().calls).isEqualTo(random(7, History.NONE).run().calls);
  }

  @ParameterizedTest(name = "only where entries were pruned: {0}")
  @ValueSource(booleans = {false, true})
  void withoutTheFenceItFails(boolean onlyWherePruned) {
    assertCaught(
        (world, calls) ->
            new SimulatedStorage(world.kind, world.disk, calls) {
              private String own;

              @Override
              public boolean createIfAbsent(Path file, byte[] content) {
                if (!onlyWherePruned) {
                  world.disk.remove(Disk.path(file));
                }
                own = null;
                boolean created = super.createIfAbsent(file, content);
                own = created ? file.getName() : null;
                return created;
              }

              @Override
              public List<Child> list(Path folder) {
                return super.list(folder).stream()
                    .map(child ->
                        own != null
                                && folder.getName().equals("log")
                                && child.name().compareTo(own) > 0
                            ? new Child(own, false)
                            : child)
                    .toList();
              }
            },
        "twice");
  }

  @Test
  void withoutThePublishBeforeATakeoverItFails() {
    assertCaught(
        (world, calls) ->
            new SimulatedStorage(world.kind, world.disk, calls) {
              private Path ownMark;

              @Override
              public void write(Path file, Content content) {
                ownMark = file.getName().endsWith(".pending") ? file : ownMark;
                super.write(file, content);
              }

              @Override
              public boolean exists(Path path) {
                return (!path.getName().endsWith(".pending") || path.equals(ownMark))
                    && super.exists(path);
              }
            },
        "is early|is lost");
  }

  private static void assertCaught(History.Mutation mutation, String symptom) {
    assertThat(
            IntStream.range(0, 300)
                .mapToObj(seed -> catchThrowable(random(seed, mutation)::run))
                .anyMatch(error ->
                    error != null && Pattern.compile(symptom).matcher(error.getMessage()).find()))
        .as("some history shows: %s", symptom)
        .isTrue();
  }

  private static History brief(SimulatedStorage.Kind kind, IntFunction<History.Fault> faults) {
    Random random = new Random(3);
    return new History(
        new World(kind, PLANS.getFirst(), random, Duration.ofMinutes(90)),
        random,
        30,
        faults,
        History.NONE);
  }

  private static History random(int seed, History.Mutation mutation) {
    return random(seed, mutation, world -> world);
  }

  private static History random(int seed, History.Mutation mutation, UnaryOperator<World> change) {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    World world =
        new World(
            KINDS[seed % KINDS.length],
            PLANS.get(seed % PLANS.size()),
            random,
            Duration.ofHours(3));
    int rarity = 20 + random.nextInt(150);
    History.Fault[] kinds = History.Fault.values();
    return new History(
        change.apply(world),
        random,
        10,
        call ->
            call < 900 && random.nextInt(rarity) == 0
                ? kinds[Math.min(random.nextInt(6), kinds.length - 1)]
                : null,
        mutation);
  }

  private static void run(History history, String name) {
    try {
      history.run();
    } catch (AssertionError e) {
      throw new AssertionError(name + ": " + e.getMessage(), e);
    }
  }
}
