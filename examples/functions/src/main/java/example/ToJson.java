package example;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import org.apache.flink.table.functions.ScalarFunction;

/** Makes one JSON object of a row. Boxed arguments let a NULL through, which becomes null. */
public class ToJson extends ScalarFunction {
  public String eval(Long id, String name, Integer age, String loc) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("id", id)
        .put("name", name)
        .put("age", age)
        .put("loc", loc)
        .toString();
  }
}
