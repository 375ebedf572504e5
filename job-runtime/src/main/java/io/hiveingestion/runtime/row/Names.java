package io.hiveingestion.runtime.row;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** How names of columns and fields compare. */
public final class Names {
  private Names() {}

  /** As Hive keeps a name. */
  public static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** The same for {@code user_id}, {@code USER_ID}, {@code userId} and {@code user-id}. */
  public static String loose(String name) {
    return lower(name).replace("_", "").replace("-", "");
  }

  /** The position of the name, in any letter case, or -1. */
  public static int indexOf(String name, List<String> names) {
    return IntStream.range(0, names.size())
        .filter(i -> names.get(i).equalsIgnoreCase(name))
        .findFirst()
        .orElse(-1);
  }
}
