package io.hiveingestion.operator.desired;

import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.crds.spec.IngestionSpec;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** A CronJob takes only the names of the time zone database, and no offset such as +08:00. */
public final class CronZone {
  private CronZone() {}

  /** The spec's zone must be one that Java knows. */
  public static void check(IngestionSpec spec, Problems problems) {
    if (spec.schedule() != null && !ZoneId.getAvailableZoneIds().contains(nameOf(spec.zone()))) {
      problems.add(
          "spec.timeZone",
          "'%s' is an offset that Kubernetes cannot schedule in. Use a name such as Asia/Kolkata."
              .formatted(spec.timeZone()));
    }
  }

  static String nameOf(ZoneId zone) {
    if (zone.normalized() instanceof ZoneOffset offset && offset.getTotalSeconds() % 3600 == 0) {
      int hours = offset.getTotalSeconds() / 3600;
      // The database's signs are the reverse of the usual ones.
      return hours == 0 ? "UTC" : "Etc/GMT" + (hours > 0 ? "-" : "+") + Math.abs(hours);
    }
    return zone.getId();
  }
}
