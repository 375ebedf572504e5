package io.hiveingestion.operator;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.hiveingestion.crds.HiveIngestion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class InstallManifestTest {
  private static final Path MANIFEST = Path.of("../deploy/install.yaml");
  private static final String GENERATED_CRD =
      "/META-INF/fabric8/hiveingestions.hiveingestion.io-v1.yml";
  private static final String LAST_WRITTEN_LINE = "run deploy/regenerate.\n";
  private static final YAMLMapper YAML =
      YAMLMapper.builder()
          .enable(YAMLGenerator.Feature.MINIMIZE_QUOTES)
          .enable(YAMLGenerator.Feature.ALWAYS_QUOTE_NUMBERS_AS_STRINGS)
          .enable(YAMLGenerator.Feature.INDENT_ARRAYS_WITH_INDICATOR)
          .disable(YAMLGenerator.Feature.SPLIT_LINES)
          .build();

  @Test
  void theCrdIsCurrent() throws IOException {
    String manifest = Files.readString(MANIFEST);
    assertThat(manifest).containsOnlyOnce(LAST_WRITTEN_LINE);
    String current =
        manifest.substring(0, manifest.indexOf(LAST_WRITTEN_LINE))
            + LAST_WRITTEN_LINE
            + YAML.writeValueAsString(crd());
    if (Boolean.getBoolean("regenerate")) {
      Files.writeString(MANIFEST, current);
    }

    assertThat(Files.readString(MANIFEST))
        .withFailMessage("The CRD in deploy/install.yaml is stale. Run deploy/regenerate.")
        .isEqualTo(current);
  }

  @Test
  void everySpecFieldHasADescription() throws IOException {
    Map<String, String> descriptions = new TreeMap<>();
    describe(
        "spec", crd().at("/spec/versions/0/schema/openAPIV3Schema/properties/spec"), descriptions);

    assertThat(descriptions)
        .containsKey("spec.source.columns.name")
        .allSatisfy((field, description) -> assertThat(description).as(field).isNotBlank());
  }

  private static void describe(String path, JsonNode schema, Map<String, String> descriptions) {
    for (Map.Entry<String, JsonNode> field : schema.path("properties").properties()) {
      String fieldPath = path + "." + field.getKey();
      descriptions.put(fieldPath, field.getValue().path("description").asText());
      describe(fieldPath, field.getValue(), descriptions);
    }
    for (String element : new String[] {"items", "additionalProperties"}) {
      if (schema.has(element)) {
        describe(path, schema.get(element), descriptions);
      }
    }
  }

  /** The generator's output, with the printer columns as the class declares them. */
  private static JsonNode crd() throws IOException {
    JsonNode crd;
    try (var generated = HiveIngestion.class.getResourceAsStream(GENERATED_CRD)) {
      crd = YAML.readTree(generated);
    }
    ArrayNode columns = (ArrayNode) crd.at("/spec/versions/0/additionalPrinterColumns");
    Map<String, ObjectNode> byName = new HashMap<>();
    columns.forEach(column -> byName.put(column.get("name").asText(), (ObjectNode) column));
    columns.removeAll();
    for (var declared : HiveIngestion.class.getAnnotationsByType(AdditionalPrinterColumn.class)) {
      ObjectNode column = byName.remove(declared.name());
      // The API server drops a priority of 0, which leaves ArgoCD out of sync for ever.
      columns.add(declared.priority() == 0 ? column.without("priority") : column);
    }
    assertThat(byName).as("printer columns that HiveIngestion does not declare").isEmpty();
    return crd;
  }
}
