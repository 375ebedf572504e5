package io.hiveingestion.operator.desired;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.hiveingestion.crds.HiveIngestion;
import io.hiveingestion.crds.spec.IngestionSpec;
import io.hiveingestion.crds.spec.LocalRef;
import io.hiveingestion.crds.spec.SecretKeyRef;
import io.hiveingestion.crds.spec.VolumeSpec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Secret or ConfigMap that a resource's pods are given.
 *
 * @param field where the spec names it
 * @param key the one value that is used, or null for all
 * @param asFile whether the pods get it in a volume, and not in an environment variable
 */
public record Reference(String field, Target target, @Nullable String key, boolean asFile) {
  public record Target(Class<? extends HasMetadata> kind, String namespace, String name) {}

  /** In the same order for the same spec. */
  public static List<Reference> allIn(HiveIngestion ingestion) {
    IngestionSpec spec = ingestion.getSpec();
    String namespace = ingestion.getMetadata().getNamespace();
    List<Reference> all = new ArrayList<>();
    spec.secrets().forEach((field, secret) -> all.add(value(field, secret, namespace, false)));
    spec.hive()
        .secretFiles()
        .forEach((field, secret) -> all.add(value(field, secret, namespace, true)));
    all.addAll(
        whole("spec.hive.configMapRef", ConfigMap.class, spec.hive().configMapRef(), namespace));
    for (int i = 0; i < spec.runtime().volumes().size(); i++) {
      VolumeSpec volume = spec.runtime().volumes().get(i);
      String field = "spec.runtime.volumes[" + i + "]";
      all.addAll(whole(field, Secret.class, volume.secret(), namespace));
      all.addAll(whole(field, ConfigMap.class, volume.configMap(), namespace));
    }
    return all;
  }

  private static Reference value(
      String field, SecretKeyRef secret, String namespace, boolean asFile) {
    return new Reference(
        field, new Target(Secret.class, namespace, secret.name()), secret.key(), asFile);
  }

  private static List<Reference> whole(
      String field,
      Class<? extends HasMetadata> kind,
      @Nullable LocalRef object,
      String namespace) {
    return object == null
        ? List.of()
        : List.of(new Reference(field, new Target(kind, namespace, object.name()), null, true));
  }
}
