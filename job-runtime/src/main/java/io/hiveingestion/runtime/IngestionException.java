package io.hiveingestion.runtime;

import com.google.common.base.Throwables;
import io.hiveingestion.crds.status.Failure;
import java.util.Objects;
import org.apache.flink.runtime.throwable.ThrowableAnnotation;
import org.apache.flink.runtime.throwable.ThrowableType;

/** A failure of the job, as opposed to one of a record, with a sentence that a user can act on. */
public sealed class IngestionException extends RuntimeException {
  private final Failure failure;

  private IngestionException(Failure failure) {
    super(failure.toLine());
    this.failure = failure;
  }

  public static IngestionException of(Failure.Reason reason, String message) {
    Failure failure = new Failure(reason, message);
    return reason.permanent() ? new Permanent(failure) : new IngestionException(failure);
  }

  public IngestionException causedBy(Throwable cause) {
    initCause(cause);
    return this;
  }

  public Failure failure() {
    return failure;
  }

  /** The deepest cause in a line, for the middle of a sentence. */
  public static String describe(Throwable error) {
    return Throwables.getRootCause(error).getClass().getSimpleName() + ": " + deepestMessage(error);
  }

  public static String deepestMessage(Throwable error) {
    return Throwables.getCausalChain(error).stream()
        .map(Throwable::getMessage)
        .filter(Objects::nonNull)
        .reduce((outer, inner) -> inner)
        .flatMap(message -> message.lines().findFirst())
        .orElse("no reason given");
  }

  /** Flink does not restart a job that fails with this. */
  @ThrowableAnnotation(ThrowableType.NonRecoverableError)
  private static final class Permanent extends IngestionException {
    Permanent(Failure failure) {
      super(failure);
    }
  }
}
