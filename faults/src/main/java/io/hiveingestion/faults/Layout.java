package io.hiveingestion.faults;

import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A table at rest: its files, and the folders to which the metastore points. Both are relative to
 * the table's folder.
 */
record Layout(List<String> files, Set<String> locations) {
  static final String OPEN = "_open/";
  static final String STAGING = ".ingestion/staging/";

  private static final String SUCCESS = "/_SUCCESS";

  void requireNoOrphans() {
    Map<String, List<String>> folders = byFolder();
    List<String> orphans =
        files.stream().filter(file -> !isAccountedFor(folderOf(file), folders)).toList();
    if (!orphans.isEmpty()) {
      throw new Violation("%d files are orphans, such as %s.", orphans.size(), orphans.getFirst());
    }
  }

  void requireOneFileInEachFinished() {
    byFolder()
        .forEach((folder, itsFiles) -> {
          if (itsFiles.contains(folder + SUCCESS) && itsFiles.size() != 2) {
            throw new Violation("%s is not one file and _SUCCESS, but %s.", folder, itsFiles);
          }
        });
  }

  private boolean isAccountedFor(String folder, Map<String, List<String>> folders) {
    if (folder.startsWith(".ingestion")) {
      return !(folder + "/").startsWith(STAGING);
    }
    return locations.contains(folder) || isRetired(folder, folders);
  }

  /** A finished partition's open folder stays for a while, for the queries that are reading it. */
  private boolean isRetired(String folder, Map<String, List<String>> folders) {
    if (!folder.startsWith(OPEN)) {
      return false;
    }
    String usual = folder.substring(OPEN.length());
    return locations.contains(usual)
        && folders.getOrDefault(usual, List.of()).contains(usual + SUCCESS);
  }

  private Map<String, List<String>> byFolder() {
    return files.stream().collect(groupingBy(Layout::folderOf));
  }

  private static String folderOf(String file) {
    return file.substring(0, Math.max(0, file.lastIndexOf('/')));
  }
}
