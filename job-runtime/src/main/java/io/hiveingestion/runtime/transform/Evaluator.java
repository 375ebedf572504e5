package io.hiveingestion.runtime.transform;

import io.hiveingestion.runtime.IngestionException;
import io.hiveingestion.runtime.plan.Expression;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.util.HashMap;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.TaskInfoImpl;
import org.apache.flink.api.common.functions.DefaultOpenContext;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.functions.util.FunctionUtils;
import org.apache.flink.api.common.functions.util.RuntimeUDFContext;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** Runs the code that Flink generated for one expression. It needs no cluster. */
final class Evaluator implements Collector<RowData> {
  private final String name;
  private final FlatMapFunction<RowData, RowData> function;
  private final FlinkValues.FromFlink converter;
  private @Nullable Object result;

  Evaluator(String name, Expression.Computed expression) {
    ClassLoader loader = getClass().getClassLoader();
    this.name = name;
    this.function = expression.code().newInstance(loader);
    this.converter = FlinkValues.fromFlink(expression.type());
    FunctionUtils.setFunctionRuntimeContext(
        function,
        new RuntimeUDFContext(
            new TaskInfoImpl(name, 1, 0, 1, 0),
            loader,
            new ExecutionConfig(),
            new HashMap<>(),
            new HashMap<>(),
            UnregisteredMetricsGroup.createOperatorMetricGroup()));
    try {
      FunctionUtils.openFunction(function, DefaultOpenContext.INSTANCE);
    } catch (Exception e) {
      throw new IllegalStateException("The expression for " + name + " could not start", e);
    }
  }

  void evaluate(RowData input, Value into) {
    try {
      function.flatMap(input, this);
      converter.convert(result, into);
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
  public void collect(RowData row) {
    result = ((GenericRowData) row).getField(0);
  }

  @Override
  public void close() {}
}
