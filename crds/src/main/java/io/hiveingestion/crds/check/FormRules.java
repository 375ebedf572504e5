package io.hiveingestion.crds.check;

import io.hiveingestion.crds.spec.Forms;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Holds texts, and the keys of maps, to the regular expressions of {@link Forms}. */
record FormRules(Problems problems) {
  void text(@Nullable String text, String form, String path, String message) {
    if (text != null && !text.matches(form)) {
      problems.add(path, message);
    }
  }

  void folder(@Nullable String uri, String path) {
    text(
        uri,
        Forms.FOLDER,
        path,
        "is not a folder on HDFS, S3 or a local disk. Write it like hdfs://namenode:8020/data/orders, s3a://bucket/orders or file:///data/orders.");
  }

  void addresses(String text, String form, String example, String path) {
    for (String address : text.split(",", -1)) {
      text(
          address.strip(),
          form,
          path,
          "is not an address. Write it like %s, with commas between several.".formatted(example));
    }
  }

  void noSecrets(Map<String, String> properties, String path, String cure) {
    refuseKeys(
        properties,
        Forms.secretKeyIn(properties),
        path,
        "is a secret, and anyone who may read the resource would see it. " + cure);
  }

  void refuseKeys(Map<String, ?> map, String form, String path, String message) {
    allowKeys(map, "(?s)(?!(?:" + form + ")$).*", path, message);
  }

  void allowKeys(Map<String, ?> map, String form, String path, String message) {
    map.keySet().forEach(key -> text(key, form, path + "[" + key + "]", message));
  }
}
