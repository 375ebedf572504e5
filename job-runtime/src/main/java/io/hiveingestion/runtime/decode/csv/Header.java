package io.hiveingestion.runtime.decode.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hiveingestion.runtime.row.Names;
import io.hiveingestion.runtime.row.Rejection;
import io.hiveingestion.runtime.row.Value;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Tells a line of the columns' names from a line of values. */
final class Header {
  private final List<String> names;
  private final byte[][] looseNames;

  Header(List<String> names) {
    this.names = names;
    this.looseNames =
        names.stream()
            .map(name -> Names.loose(name).replace(" ", "").getBytes(UTF_8))
            .toArray(byte[][]::new);
  }

  /** A header in another order is refused, since the lines after it are likely in that order. */
  boolean matches(Value[] fields) {
    boolean inOrder = true;
    for (int i = 0; i < fields.length; i++) {
      if (!spells(fields[i], looseNames[i])) {
        if (!isName(fields[i])) {
          return false;
        }
        inOrder = false;
      }
    }
    if (inOrder) {
      return true;
    }
    List<String> found = Stream.of(fields).map(Value::text).toList();
    if (Set.copyOf(found).size() < fields.length) {
      return false;
    }
    throw new Rejection(
        Rejection.Code.AMBIGUOUS,
        "The header has the order %s, but fields are read as %s. List spec.source.columns in the header's order."
            .formatted(found, names));
  }

  private boolean isName(Value field) {
    for (byte[] name : looseNames) {
      if (spells(field, name)) {
        return true;
      }
    }
    return false;
  }

  /** {@link Names#loose} on bytes, because every line is tried. */
  private static boolean spells(Value field, byte[] name) {
    if (field.isNull()) {
      return false;
    }
    int matched = 0;
    for (int i = field.offset(); i < field.offset() + field.size(); i++) {
      int character = field.bytes()[i];
      int lower = character >= 'A' && character <= 'Z' ? character + ('a' - 'A') : character;
      if (matched < name.length && name[matched] == lower) {
        matched++;
      } else if (character != '_' && character != '-' && character != ' ') {
        return false;
      }
    }
    return matched == name.length;
  }
}
