package io.hiveingestion.cli.validate;

import io.hiveingestion.cli.ResourceArgument;
import io.hiveingestion.crds.check.InvalidSpecException;
import io.hiveingestion.crds.check.Problem;
import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.check.ResourceFile;
import io.hiveingestion.crds.check.YamlDocument;
import io.hiveingestion.crds.spec.Forms;
import io.hiveingestion.crds.spec.IngestionSpec;
import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.batch.BatchJob;
import io.hiveingestion.runtime.hive.HadoopWarehouse;
import io.hiveingestion.runtime.hive.Warehouse;
import io.hiveingestion.runtime.plan.Plan;
import io.hiveingestion.runtime.plan.PlanContext;
import io.hiveingestion.runtime.plan.Planner;
import io.hiveingestion.runtime.plan.Unchecked;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that was found of one resource.
 *
 * @param notes what was not checked, and what applying it would do
 * @param outage of a server that does not answer
 * @param sink of a stream that has no problem
 */
record Validation(
    List<Problem> problems, List<Problem> notes, @Nullable Failure outage, @Nullable Sink sink) {
  record Sink(@Nullable String metastoreUri, TableName table) {}

  static Validation of(YamlDocument document, boolean connect) {
    Problems problems = new Problems();
    List<Problem> notes = new ArrayList<>();
    Failure outage = null;
    IngestionSpec spec = null;
    try {
      ResourceFile resource = ResourceFile.of(document, problems);
      spec = resource.spec();
      if (!resource.name().matches(Forms.OBJECT_NAME)) {
        problems.add(
            "metadata.name",
            "is not a name that Kubernetes takes. Use lower-case letters, digits, '-' and '.'.");
      }
      ResourceArgument.findSecrets(spec, problems);
      Warehouse warehouse = new HadoopWarehouse(resource.spec().hive(), false);
      if (connect) {
        new ServerCheck(plan(resource, problems, warehouse), warehouse, problems, notes).run();
      } else {
        Planner.plan(resource, problems, PlanContext.offline(warehouse));
      }
    } catch (InvalidSpecException e) {
      return new Validation(e.problems(), notes, null, null);
    } catch (Unchecked e) {
      e.paths()
          .forEach(path ->
              notes.add(
                  new Problem(
                      path, "This, and what depends on it, is checked only with --connect.")));
    } catch (IngestionException e) {
      outage = e.failure();
    }
    Sink sink =
        spec == null || spec.batch() || !problems.all().isEmpty()
            ? null
            : new Sink(spec.hive().metastoreUri(), TableName.parse(spec.sink().table()));
    return new Validation(problems.all(), notes, outage, sink);
  }

  private static Plan plan(ResourceFile resource, Problems problems, Warehouse warehouse) {
    return resource.spec().batch()
        ? new BatchJob(resource, problems, warehouse, Instant.now()).plan()
        : Planner.plan(resource, problems, PlanContext.of(warehouse, Instant.now()));
  }
}
