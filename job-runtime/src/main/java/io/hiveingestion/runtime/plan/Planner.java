package io.hiveingestion.runtime.plan;

import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.check.ResourceFile;
import io.hiveingestion.crds.spec.IngestionSpec;
import java.nio.file.Path;
import java.util.List;

/**
 * Turns a resource into a {@link Plan}, or says all that is wrong with it. It needs no connection.
 */
public final class Planner {
  private Planner() {}

  /** Throws {@link InvalidSpecException}. */
  public static Plan plan(Path file) {
    Problems problems = new Problems();
    return plan(ResourceFile.read(file, problems), problems);
  }

  /** Adds to the problems that reading the resource found, and throws if there is any. */
  public static Plan plan(ResourceFile resource, Problems problems) {
    IngestionSpec spec = resource.spec();
    SourcePlanner source = new SourcePlanner(spec.source(), problems);
    Integer eventTimeColumn = source.eventTimeColumn();
    SelectPlanner select = new SelectPlanner(spec, source, problems);
    Expression where = select.where();
    List<OutputColumn> output = select.columns();
    List<PartitionColumn> partitions =
        new PartitionPlanner(spec.sink(), output, problems).columns();
    problems.throwIfAny();
    return new Plan(resource, source.columns(), eventTimeColumn, where, output, partitions);
  }
}
