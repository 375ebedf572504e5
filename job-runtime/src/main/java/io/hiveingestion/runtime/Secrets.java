package io.hiveingestion.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import io.hiveingestion.crds.spec.SecretValues;
import io.hiveingestion.crds.status.Failure;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Keeps the values of Secrets out of what a process says. Libraries quote the settings that they
 * refuse.
 */
public final class Secrets {
  public static final Secrets OF_THIS_PROCESS = new Secrets(SecretValues::seen);

  private static final Pattern PEM_BLOCK =
      Pattern.compile("(?s)-----BEGIN [A-Z ]+-----(.*?)-----END");

  private final Supplier<Set<String>> values;

  public Secrets(Supplier<Set<String>> values) {
    this.values = values;
  }

  /** A parser may quote one word of a value, such as a JAAS entry, so each word is hidden. */
  public String hiddenIn(String text) {
    String words =
        values.get().stream()
            .flatMap(Secrets::secretParts)
            .flatMap(part -> Stream.of(part.split("[\\s\"';=]+")))
            .filter(word -> !word.isEmpty() && text.contains(word))
            .sorted(comparingInt(String::length).reversed())
            .map(Pattern::quote)
            .collect(joining("|"));
    return words.isEmpty()
        ? text
        : text.replaceAll("(?<!\\p{Alnum})(" + words + ")(?!\\p{Alnum})", "***");
  }

  /** Of PEM only the keys: certificates are public, and the text around them has common words. */
  private static Stream<String> secretParts(String value) {
    return PEM_BLOCK.matcher(value).find()
        ? PEM_BLOCK
            .matcher(value)
            .results()
            .filter(block -> !block.group().startsWith("-----BEGIN CERTIFICATE"))
            .map(block -> block.group(1))
        : Stream.of(value);
  }

  public Failure hiddenIn(Failure failure) {
    return new Failure(failure.reason(), hiddenIn(failure.message()));
  }

  public PrintStream hiddenIn(PrintStream log) {
    return new PrintStream(
        new OutputStream() {
          private final ByteArrayOutputStream line = new ByteArrayOutputStream();

          @Override
          public void write(int next) {
            line.write(next);
            if (next == '\n') {
              log.print(hiddenIn(line.toString(UTF_8)));
              line.reset();
            }
          }
        },
        false,
        UTF_8);
  }
}
