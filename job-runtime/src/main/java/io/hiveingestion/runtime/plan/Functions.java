package io.hiveingestion.runtime.plan;

import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.spec.FunctionSpec;
import io.hiveingestion.crds.spec.IngestionSpec;
import io.hiveingestion.runtime.IngestionException;
import java.io.Serializable;
import java.net.URL;
import java.util.List;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.catalog.hive.client.HiveShim;
import org.apache.flink.table.catalog.hive.client.HiveShimLoader;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.UserDefinedFunctionHelper;
import org.apache.flink.table.functions.hive.HiveFunctionWrapper;
import org.apache.flink.table.functions.hive.HiveGenericUDF;
import org.apache.flink.table.functions.hive.HiveSimpleUDF;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.jspecify.annotations.Nullable;

/**
 * What expressions can call besides Flink's own functions: the user's, and in a batch {@code
 * scheduled_time()}.
 *
 * <p>To use them in a query, create the table environment {@code withClassLoader(classLoader())}
 * and call {@link #registerIn}. Flink then puts instances of the user's classes in its operators,
 * so build the job graph with that class loader too, and give it the jars with {@code
 * JobGraph.addJars(jars())}. A {@link Plan} needs none of this: it carries the jars itself.
 */
public final class Functions implements Serializable {
  private final List<FunctionSpec> specs;
  private final Jars jars;
  private final @Nullable ScheduledTime scheduledTime;

  Functions(List<FunctionSpec> specs, Jars jars, @Nullable ScheduledTime scheduledTime) {
    this.specs = List.copyOf(specs);
    this.jars = jars;
    this.scheduledTime = scheduledTime;
  }

  /** Throws an {@link InvalidSpecException} or an {@link IngestionException}. */
  public static Functions load(IngestionSpec spec, PlanContext context) {
    Problems problems = new Problems();
    Lookups lookups = new Lookups(context, problems);
    Functions functions = FunctionPlanner.plan(spec, lookups, problems);
    lookups.throwIfAnyFailed();
    return functions;
  }

  public ClassLoader classLoader() {
    return jars.classLoader();
  }

  /** Local copies, which last as long as this JVM. */
  public List<URL> jars() {
    return List.of(jars.classLoader().getURLs());
  }

  public void registerIn(TableEnvironment tables) {
    if (scheduledTime != null) {
      tables.createTemporarySystemFunction(ScheduledTime.NAME, scheduledTime);
    }
    for (FunctionSpec spec : specs) {
      tables.createTemporarySystemFunction(spec.name(), create(spec, classLoader()));
    }
  }

  boolean has(FunctionSpec spec) {
    return specs.contains(spec);
  }

  /** Throws IllegalArgumentException with the cause and the cure. */
  static ScalarFunction create(FunctionSpec spec, ClassLoader loader) {
    ScalarFunction function;
    try {
      function = instanceOf(Class.forName(spec.className(), true, loader));
    } catch (ClassNotFoundException e) {
      throw new IllegalArgumentException(
          "'%s' is not in %s. Give the class's name with its package."
              .formatted(spec.className(), spec.jar()),
          e);
    } catch (LinkageError | RuntimeException e) {
      throw new IllegalArgumentException(
          "'%s' cannot be loaded (%s). Make it a public, serializable class with a public constructor that takes nothing, built for Java 25 or older, with what it needs in its jar."
              .formatted(spec.className(), IngestionException.describe(e)),
          e);
    }
    if (function == null) {
      throw new IllegalArgumentException(
          "'%s' is not a scalar function. Extend Flink's ScalarFunction, or Hive's UDF or GenericUDF."
              .formatted(spec.className()));
    }
    return function;
  }

  @SuppressWarnings("deprecation") // Hive's UDF is deprecated, and is what most users have.
  private static @Nullable ScalarFunction instanceOf(Class<?> type) {
    if (ScalarFunction.class.isAssignableFrom(type)) {
      ScalarFunction function =
          (ScalarFunction)
              UserDefinedFunctionHelper.instantiateFunction(type.asSubclass(ScalarFunction.class));
      UserDefinedFunctionHelper.prepareInstance(new Configuration(), function);
      return function;
    }
    if (UDF.class.isAssignableFrom(type)) {
      return new HiveSimpleUDF(new HiveFunctionWrapper<>(type), hive());
    }
    if (GenericUDF.class.isAssignableFrom(type)) {
      return new HiveGenericUDF(new HiveFunctionWrapper<>(type), hive());
    }
    return null;
  }

  private static HiveShim hive() {
    return HiveShimLoader.loadHiveShim(HiveShimLoader.getHiveVersion());
  }
}
