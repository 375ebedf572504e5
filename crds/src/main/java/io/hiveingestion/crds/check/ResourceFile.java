package io.hiveingestion.crds.check;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.hiveingestion.crds.HiveIngestion;
import io.hiveingestion.crds.spec.IngestionSpec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** A HiveIngestion as a YAML file: what the command takes, and what the operator gives a pod. */
public record ResourceFile(String name, IngestionSpec spec) implements Serializable {
  private static final YAMLMapper YAML =
      YAMLMapper.builder()
          .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
          .defaultPropertyInclusion(
              JsonInclude.Value.construct(
                  JsonInclude.Include.NON_EMPTY, JsonInclude.Include.ALWAYS))
          .build();
  private static final List<String> FIELDS =
      List.of("apiVersion", "kind", "metadata", "spec", "status");

  /** Reads the file's one HiveIngestion, and throws if its YAML or {@link SpecRules} refuse it. */
  public static ResourceFile read(Path file) {
    Problems problems = new Problems();
    ResourceFile resource = read(file, problems);
    problems.throwIfAny();
    return resource;
  }

  /**
   * As {@link #read(Path)}, but goes on where it can. The result is sound only without problems.
   */
  public static ResourceFile read(Path file, Problems problems) {
    try {
      return parse(Files.readAllBytes(file), problems);
    } catch (NoSuchFileException e) {
      throw new InvalidSpecException("file", "does not exist. Check the path.");
    } catch (IOException e) {
      throw new InvalidSpecException("file", "cannot be read: " + e.getMessage());
    }
  }

  public static ResourceFile parse(byte[] yaml, Problems problems) {
    ShapeCheck shape = new ShapeCheck(problems);
    Map<String, JsonNode> fields = shape.knownFields(theResource(documents(yaml)), FIELDS, "");
    Function<String, JsonNode> field = name -> fields.getOrDefault(name, YAML.missingNode());
    if (!field.apply("apiVersion").asText().equals(HiveIngestion.API_VERSION)) {
      problems.add("apiVersion", "should be " + HiveIngestion.API_VERSION + ".");
    }
    if (!field.apply("kind").asText().equals(HiveIngestion.KIND)) {
      problems.add("kind", "should be " + HiveIngestion.KIND + ".");
    }
    String name = field.apply("metadata").path("name").asText("");
    if (name.isBlank()) {
      problems.add("metadata.name", "is missing. Name the ingestion, such as 'orders'.");
    }
    IngestionSpec spec =
        YAML.convertValue(
            shape.conform(field.apply("spec"), IngestionSpec.class, "spec"), IngestionSpec.class);
    SpecRules.check(spec, problems);
    return new ResourceFile(name, spec);
  }

  /** The same text for the same resource. */
  public String toYaml() {
    try {
      return YAML.writeValueAsString(
          Map.of(
              "apiVersion",
              HiveIngestion.API_VERSION,
              "kind",
              HiveIngestion.KIND,
              "metadata",
              Map.of("name", name),
              "spec",
              spec));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Not by Jackson, which would read an alias as its own name. */
  private static List<JsonNode> documents(byte[] yaml) {
    List<JsonNode> documents = new ArrayList<>();
    try {
      new Load(LoadSettings.builder().setSchema(new CoreSchema()).build())
          .loadAllFromInputStream(new ByteArrayInputStream(yaml))
          .forEach(
              document -> {
                if (document instanceof Map) {
                  documents.add(new ObjectMapper().valueToTree(document));
                }
              });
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

  private static InvalidSpecException notYaml(String place, String cause) {
    return new InvalidSpecException(
        place,
        "is not valid YAML: %s. Save the file as UTF-8, indent with spaces, and put text that holds ': ' in quotes."
            .formatted(cause));
  }

  private static JsonNode theResource(List<JsonNode> documents) {
    List<JsonNode> resources =
        documents.size() == 1
            ? documents
            : documents.stream()
                .filter(node -> node.path("kind").asText().equals(HiveIngestion.KIND))
                .toList();
    if (resources.size() != 1) {
      throw new InvalidSpecException(
          "file",
          "holds %d resources of kind %s. Give a file with one."
              .formatted(resources.size(), HiveIngestion.KIND));
    }
    return resources.get(0);
  }
}
