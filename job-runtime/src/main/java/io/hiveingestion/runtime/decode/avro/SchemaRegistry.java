package io.hiveingestion.runtime.decode.avro;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.net.UrlEscapers;
import io.hiveingestion.crds.spec.SchemaRegistrySpec;
import io.hiveingestion.runtime.row.Rejection;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.apache.avro.Schema;

/** The Avro schemas of a registry with Confluent's API, each with those that it refers to. */
public final class SchemaRegistry {
  private static final int MOST_REFERENCES = 1000;

  private final RegistryClient client;

  /** Spares the registry a call for each bad record. A schema may yet arrive under such an id. */
  private final Cache<Integer, String> unusable =
      CacheBuilder.newBuilder()
          .maximumSize(10_000)
          .expireAfterWrite(Duration.ofSeconds(10))
          .build();

  public SchemaRegistry(SchemaRegistrySpec spec) {
    this.client = new RegistryClient(spec);
  }

  /** Throws a {@link Rejection} if the registry has no Avro schema of that id. */
  public Schema byId(int id) {
    String why = unusable.getIfPresent(id);
    if (why == null) {
      try {
        return schema("/schemas/ids/" + id);
      } catch (IllegalArgumentException e) {
        why = String.valueOf(e.getMessage());
        unusable.put(id, why);
      }
    }
    throw new Rejection(
        Rejection.Code.MALFORMED, "The message's schema, of id %d, %s".formatted(id, why));
  }

  /** Throws IllegalArgumentException with the cause and the cure. */
  public Schema latest(String subject) {
    try {
      return schema(versionPath(subject, "latest"));
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("'%s' %s".formatted(subject, e.getMessage()), e);
    }
  }

  private Schema schema(String path) {
    return parse(path, AvroColumns.parser(), new HashSet<>());
  }

  private Schema parse(String path, Schema.Parser parser, Set<String> parsed) {
    JsonNode entry =
        client
            .get(path)
            .orElseThrow(() ->
                new IllegalArgumentException(
                    "is not in the registry, which has no %s. Check that the producer uses this registry."
                        .formatted(path)));
    String type = entry.path("schemaType").asText("AVRO");
    if (!type.equals("AVRO")) {
      throw new IllegalArgumentException("is a %s schema, and only Avro is read.".formatted(type));
    }
    for (JsonNode reference : entry.path("references")) {
      // Old messages may need a version that has been deleted since.
      String referred =
          versionPath(reference.path("subject").asText(), reference.path("version").asText())
              + "?deleted=true";
      if (parsed.size() < MOST_REFERENCES && parsed.add(referred)) {
        parse(referred, parser, parsed);
      }
    }
    return AvroColumns.parse(parser, entry.path("schema").asText());
  }

  private static String versionPath(String subject, String version) {
    return "/subjects/%s/versions/%s"
        .formatted(
            UrlEscapers.urlPathSegmentEscaper().escape(subject),
            UrlEscapers.urlPathSegmentEscaper().escape(version));
  }
}
