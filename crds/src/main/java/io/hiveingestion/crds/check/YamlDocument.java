package io.hiveingestion.crds.check;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hiveingestion.crds.HiveIngestion;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.constructor.StandardConstructor;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** One of a YAML file's documents, which knows the line of each field. */
public final class YamlDocument {
  private static final LoadSettings SETTINGS =
      LoadSettings.builder().setSchema(new CoreSchema()).build();
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Node root;
  private final JsonNode tree;

  private YamlDocument(Node root) {
    this.root = root;
    // Not by Jackson, which would read an alias as its own name.
    this.tree =
        JSON.valueToTree(
            new StandardConstructor(SETTINGS).constructSingleDocument(Optional.of(root)));
  }

  /**
   * Those that are maps, with the items in place of a List. If the text is not YAML, it throws an
   * {@link InvalidSpecException} whose path is "file", or else the line, as in "line 3".
   */
  public static List<YamlDocument> allIn(byte[] yaml) {
    List<YamlDocument> documents = new ArrayList<>();
    try {
      for (Node node :
          new Compose(SETTINGS).composeAllFromInputStream(new ByteArrayInputStream(yaml))) {
        collect(node, documents);
      }
      return documents;
    } catch (MarkedYamlEngineException e) {
      // The library's whole message quotes the line, which may hold a secret.
      throw notYaml(
          e.getProblemMark().map(mark -> "line " + (mark.getLine() + 1)).orElse("file"),
          e.getProblem());
    } catch (YamlEngineException | IllegalArgumentException e) {
      throw notYaml("file", String.valueOf(e.getMessage()));
    }
  }

  private static void collect(Node node, List<YamlDocument> documents) {
    if (node instanceof MappingNode map) {
      YamlDocument document = new YamlDocument(map);
      if (!document.tree.path("kind").asText().endsWith("List")) {
        documents.add(document);
        return;
      }
      for (NodeTuple field : map.getValue()) {
        if (field.getKeyNode() instanceof ScalarNode key
            && key.getValue().equals("items")
            && field.getValueNode() instanceof SequenceNode items) {
          items.getValue().forEach(item -> collect(item, documents));
        }
      }
    }
  }

  JsonNode tree() {
    return tree;
  }

  public String name() {
    return tree.at("/metadata/name").asText("");
  }

  /** Whether it is a HiveIngestion, or is clearly meant to be one. */
  public boolean isIngestion() {
    JsonNode spec = tree.path("spec");
    return tree.path("kind").asText().equalsIgnoreCase(HiveIngestion.KIND)
        || tree.path("apiVersion").asText().startsWith(HiveIngestion.GROUP)
        || (spec.has("source") && spec.has("sink") && (spec.has("hive") || !tree.has("kind")));
  }

  /** Of the field at a problem's path, or else of the nearest that holds it. The first is 1. */
  public int lineOf(String path) {
    return lineOf(root, root, "." + path);
  }

  private static int lineOf(Node place, Node value, String rest) {
    Map<String, NodeTuple> steps = new HashMap<>();
    if (value instanceof MappingNode map) {
      for (NodeTuple field : map.getValue()) {
        if (field.getKeyNode() instanceof ScalarNode key) {
          steps.put("." + key.getValue(), field);
          steps.put("[" + key.getValue() + "]", field);
        }
      }
    } else if (value instanceof SequenceNode list) {
      list.getValue()
          .forEach(item -> steps.put("[" + steps.size() + "]", new NodeTuple(item, item)));
    }
    return steps.entrySet().stream()
        .filter(step -> Problems.isWithin(rest, step.getKey()))
        .findAny()
        .map(step ->
            lineOf(
                step.getValue().getKeyNode(),
                step.getValue().getValueNode(),
                rest.substring(step.getKey().length())))
        .orElseGet(() -> place.getStartMark().map(mark -> mark.getLine() + 1).orElse(1));
  }

  private static InvalidSpecException notYaml(String place, String cause) {
    return new InvalidSpecException(
        place,
        "is not valid YAML: %s. Save the file as UTF-8, indent with spaces, and put text that holds ': ' in quotes."
            .formatted(cause));
  }
}
