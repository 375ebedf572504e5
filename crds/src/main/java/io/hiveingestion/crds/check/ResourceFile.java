package io.hiveingestion.crds.check;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.hiveingestion.crds.HiveIngestion;
import io.hiveingestion.crds.spec.IngestionSpec;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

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
    return read(file, null, problems);
  }

  /** The name picks one of several. */
  public static ResourceFile read(Path file, @Nullable String name, Problems problems) {
    return of(theResource(YamlDocument.allIn(bytesOf(file)), name), problems);
  }

  public static byte[] bytesOf(Path file) {
    try {
      return Files.readAllBytes(file);
    } catch (NoSuchFileException e) {
      throw new InvalidSpecException("file", "does not exist. Check the path, %s.".formatted(file));
    } catch (IOException e) {
      throw new InvalidSpecException("file", "cannot be read: " + e.getMessage());
    }
  }

  public static ResourceFile parse(byte[] yaml, Problems problems) {
    return of(theResource(YamlDocument.allIn(yaml), null), problems);
  }

  public static ResourceFile of(YamlDocument document, Problems problems) {
    ShapeCheck shape = new ShapeCheck(problems);
    Map<String, JsonNode> fields = shape.knownFields(document.tree(), FIELDS, "");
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

  private static YamlDocument theResource(List<YamlDocument> documents, @Nullable String name) {
    List<YamlDocument> resources =
        documents.size() == 1
            ? documents
            : documents.stream().filter(YamlDocument::isIngestion).toList();
    List<YamlDocument> named =
        resources.stream()
            .filter(resource -> name == null || resource.name().equals(name))
            .toList();
    if (named.size() == 1) {
      return named.getFirst();
    }
    throw new InvalidSpecException(
        "file",
        resources.isEmpty()
            ? "holds no resource of kind %s. Give a file with one.".formatted(HiveIngestion.KIND)
            : "holds the resources %s. Pick one of them with --name."
                .formatted(resources.stream().map(YamlDocument::name).toList()));
  }
}
