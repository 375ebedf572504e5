package io.hiveingestion.crds.check;

import static java.util.stream.Collectors.joining;

import io.hiveingestion.crds.status.Failure;
import java.util.List;

public final class InvalidSpecException extends RuntimeException {
  private final List<Problem> problems;

  public InvalidSpecException(List<Problem> problems) {
    super(
        new Failure(
                Failure.Reason.INVALID_SPEC,
                problems.stream().map(Problem::toString).collect(joining(" ")))
            .toLine());
    this.problems = problems;
  }

  public InvalidSpecException(String path, String message) {
    this(List.of(new Problem(path, message)));
  }

  public List<Problem> problems() {
    return problems;
  }
}
