package io.hiveingestion.runtime.transform;

import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.plan.Expression;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.util.HashMap;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.TaskInfoImpl;
import org.apache.flink.api.common.functions.DefaultOpenContext;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.functions.util.FunctionUtils;
import org.apache.flink.api.common.functions.util.RuntimeUDFContext;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.TemporaryClassLoaderContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the code that Flink generated for one expression. It needs no cluster. */
final class Evaluator implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Evaluator.class);

  private final String name;
  private final MapFunction<RowData, Object> function;
  private final FlinkValues.FromFlink converter;

  Evaluator(String name, Expression.Computed expression, ClassLoader loader) {
    this.name = name;
    this.converter = FlinkValues.fromFlink(expression.type());
    try (var _ = TemporaryClassLoaderContext.of(loader)) {
      function = expression.code().deserializeValue(loader).newInstance(loader);
      FunctionUtils.setFunctionRuntimeContext(
          function,
          new RuntimeUDFContext(
              new TaskInfoImpl(name, 1, 0, 1, 0),
              loader,
              new ExecutionConfig(),
              new HashMap<>(),
              new HashMap<>(),
              UnregisteredMetricsGroup.createOperatorMetricGroup()));
      FunctionUtils.openFunction(function, DefaultOpenContext.INSTANCE);
    } catch (Exception e) {
      throw IngestionException.of(
              Failure.Reason.JOB_ERROR,
              "The expression for %s could not start (%s). Check the open() of the functions that it calls."
                  .formatted(name, IngestionException.describe(e)))
          .causedBy(e);
    }
  }

  void evaluate(RowData input, Value into) {
    try {
      converter.convert(function.map(input), into);
    } catch (Exception | StackOverflowError e) {
      throw new Rejection(
              Rejection.Code.EXPRESSION_FAILED,
              "The expression failed ("
                  + IngestionException.describe(e)
                  + "). Guard it with CASE, or use TRY_CAST.")
          .in(name);
    }
  }

  @Override
  public void close() {
    try {
      FunctionUtils.closeFunction(function);
    } catch (Exception e) {
      LOG.warn("A function in the expression for {} failed to close.", name, e);
    }
  }
}
