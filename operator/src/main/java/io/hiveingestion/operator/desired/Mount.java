package io.hiveingestion.operator.desired;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.KeyToPath;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import io.fabric8.kubernetes.api.model.VolumeProjection;
import io.fabric8.kubernetes.api.model.VolumeProjectionBuilder;
import io.hiveingestion.crds.spec.LocalRef;
import io.hiveingestion.crds.spec.SecretKeyRef;
import io.hiveingestion.crds.spec.VolumeSpec;
import java.util.Collection;
import java.util.List;

/** A volume, and where a pod's container has it. */
record Mount(Volume volume, VolumeMount place) {
  static Mount scratch(String path) {
    return new Mount(
        new VolumeBuilder().withName("tmp").withNewEmptyDir().endEmptyDir().build(),
        new VolumeMountBuilder().withName("tmp").withMountPath(path).build());
  }

  static Mount configMap(String name, String path, String configMap, KeyToPath... items) {
    return readOnly(
        name,
        path,
        new VolumeBuilder().withNewConfigMap().withName(configMap).withItems(items).endConfigMap());
  }

  /** Only these keys of their Secrets, each at {@code NAME/KEY}. */
  static Mount secretFiles(String name, String path, Collection<SecretKeyRef> secrets) {
    List<VolumeProjection> files = secrets.stream().distinct().map(Mount::file).toList();
    return readOnly(
        name, path, new VolumeBuilder().withNewProjected().withSources(files).endProjected());
  }

  static Mount of(String name, VolumeSpec volume) {
    LocalRef configMap = volume.configMap();
    if (configMap != null) {
      return configMap(name, volume.mountPath(), configMap.name());
    }
    LocalRef secret = volume.secret();
    return readOnly(
        name,
        volume.mountPath(),
        secret != null
            ? new VolumeBuilder().withNewSecret().withSecretName(secret.name()).endSecret()
            : new VolumeBuilder()
                .withNewPersistentVolumeClaim(
                    requireNonNull(volume.persistentVolumeClaim()).name(), true));
  }

  private static VolumeProjection file(SecretKeyRef secret) {
    return new VolumeProjectionBuilder()
        .withNewSecret()
        .withName(secret.name())
        .addNewItem()
        .withKey(secret.key())
        .withPath(secret.name() + "/" + secret.key())
        .endItem()
        .endSecret()
        .build();
  }

  private static Mount readOnly(String name, String path, VolumeBuilder source) {
    return new Mount(
        source.withName(name).build(),
        new VolumeMountBuilder().withName(name).withMountPath(path).withReadOnly(true).build());
  }
}
