package io.hiveingestion.runtime.pod;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveingestion.crds.JobPods;
import io.hiveingestion.crds.check.InvalidSpecException;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.Secrets;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.util.ExceptionUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** How a pod tells the operator why it ends. */
final class PodExit {
  private static final Logger LOG = LoggerFactory.getLogger(PodExit.class);

  private static final int TERMINATION_BYTES = 4096;

  private PodExit() {}

  /** Does not return. */
  static void with(Throwable error) {
    LOG.error("The pod cannot go on.", error);
    Failure failure = failure(error);
    leave(head(failure.toLine()));
    Runtime.getRuntime().halt(failure.reason().permanent() ? JobPods.PERMANENT_FAILURE_EXIT : 1);
  }

  /** Of a longer message the kubelet keeps the end, and the reason is at the start. */
  static String head(String line) {
    CharBuffer text = CharBuffer.wrap(line);
    UTF_8.newEncoder().encode(text, ByteBuffer.allocate(TERMINATION_BYTES), true);
    return line.substring(0, text.position());
  }

  static void leave(String message) {
    try {
      Files.writeString(Path.of(JobPods.TERMINATION_LOG), message);
    } catch (IOException e) {
      LOG.warn("Cannot leave a termination message.", e);
    }
  }

  /** The error as a status may show it. */
  static Failure failure(Throwable error) {
    Throwable named =
        ExceptionUtils.findThrowableWithMessage(error, "Could not parse value")
            .<Throwable>map(option ->
                new InvalidSpecException(
                    "spec.runtime.flinkConfiguration", option.getMessage() + " Correct it."))
            .orElse(error);
    return Secrets.OF_THIS_PROCESS.hiddenIn(Failure.in(ExceptionUtils.stringifyException(named)));
  }
}
