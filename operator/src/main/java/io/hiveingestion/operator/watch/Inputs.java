package io.hiveingestion.operator.watch;

import io.hiveingestion.crds.check.Problems;
import io.hiveingestion.operator.desired.Reference;
import io.hiveingestion.operator.status.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The Secrets and ConfigMaps of one resource, as they were last seen. */
public final class Inputs {
  private final StringBuilder fingerprint = new StringBuilder();
  private final List<Verdict> troubles = new ArrayList<>();

  Inputs(List<Reference> references, Function<Reference.Target, Optional<Content>> contents) {
    references.forEach(reference -> add(reference, contents.apply(reference.target())));
  }

  /** Changes with each value that the pods are given, and with no other. */
  public String fingerprint() {
    return fingerprint.toString();
  }

  /** Why pods could not, or may not, start with them. */
  public Optional<Verdict> trouble() {
    return troubles.stream().findFirst();
  }

  private void add(Reference reference, Optional<Content> found) {
    String key = reference.key();
    String kind = reference.target().kind().getSimpleName();
    String subject =
        "%s: the %s '%s'".formatted(reference.field(), kind, reference.target().name());
    if (found.isEmpty()) {
      troubles.add(
          Verdict.degraded(
              kind + "Missing",
              "%s is not in the namespace %s. Create it, or correct the name."
                  .formatted(subject, reference.target().namespace())));
    } else if (found.get().serviceAccountToken()) {
      troubles.add(
          Verdict.notAllowed(
              subject + " is a service account's token. Use spec.runtime.serviceAccountName."));
    } else if (key == null) {
      fingerprint.append(found.get().hashes());
    } else if (!reference.asFile() && found.get().onlyForFiles().contains(key)) {
      troubles.add(
          Verdict.degraded(
              "SecretUnusable",
              "%s has a value under '%s' that is not text, or is over %d KiB. Name another key, such as one with PEM, or mount this one with spec.runtime.volumes."
                  .formatted(subject, key, Content.LARGEST_VARIABLE_KIB)));
    } else if (found.get().hashes().containsKey(key)) {
      fingerprint.append(found.get().hashes().get(key));
    } else {
      troubles.add(
          Verdict.degraded(
              kind + "Missing",
              "%s has no key '%s'. %s"
                  .formatted(subject, key, Problems.suggest(key, found.get().hashes().keySet()))));
    }
  }
}
