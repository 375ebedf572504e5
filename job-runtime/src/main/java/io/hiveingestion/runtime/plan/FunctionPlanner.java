package io.hiveingestion.runtime.plan;

import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.spec.FunctionSpec;
import io.hiveingestion.crds.spec.IngestionSpec;
import io.hiveingestion.runtime.row.Names;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks {@code functions}, and fetches their jars. */
final class FunctionPlanner {
  private FunctionPlanner() {}

  /** Leaves out the functions that cannot be used. */
  static Functions plan(IngestionSpec spec, Lookups lookups, Problems problems) {
    Map<String, byte[]> fetched = new LinkedHashMap<>();
    for (int i = 0; i < spec.functions().size(); i++) {
      String path = pathOf(i) + ".jar";
      fetched.computeIfAbsent(
          spec.functions().get(i).jar(),
          jar -> lookups.attempt(path, context -> context.jar(jar)).orElse(null));
    }
    Jars jars = new Jars(fetched.values());
    List<FunctionSpec> usable = new ArrayList<>();
    Set<String> names = new HashSet<>(Set.of(ScheduledTime.NAME));
    for (int i = 0; i < spec.functions().size(); i++) {
      FunctionSpec function = spec.functions().get(i);
      if (!function.name().matches("[A-Za-z_]\\w*")) {
        problems.add(
            pathOf(i) + ".name",
            "'%s' is not a function's name. Use letters, digits and '_', as in to_json."
                .formatted(function.name()));
      } else if (!names.add(Names.lower(function.name()))) {
        problems.add(
            pathOf(i) + ".name", "'%s' is taken. Choose another name.".formatted(function.name()));
      } else if (fetched.containsKey(function.jar())) {
        problems
            .attempt(pathOf(i) + ".class", () -> Functions.create(function, jars.classLoader()))
            .ifPresent(created -> usable.add(function));
      }
    }
    LocalDateTime scheduled =
        LocalDateTime.ofInstant(lookups.context().scheduledTime(), Planner.zoneOf(spec, problems));
    return new Functions(usable, jars, spec.batch() ? new ScheduledTime(scheduled) : null);
  }

  private static String pathOf(int index) {
    return "spec.functions[" + index + "]";
  }
}
