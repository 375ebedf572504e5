package io.hiveingestion.sandbox;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/** Reads from Linux's /proc where a process listens. */
final class ListeningSockets {
  private static final String LISTEN = "0A";

  private ListeningSockets() {}

  static List<String> hostsOf(ProcessHandle process) throws IOException {
    Path proc = Path.of("/proc", Long.toString(process.pid()));
    Set<String> open = openFiles(proc);
    List<String> hosts = new ArrayList<>();
    for (Path table : List.of(proc.resolve("net/tcp"), proc.resolve("net/tcp6"))) {
      for (String line : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
        String[] fields = line.strip().split(" +", -1);
        if (fields[3].equals(LISTEN) && open.contains("socket:[" + fields[9] + "]")) {
          hosts.add(host(fields[1].substring(0, fields[1].indexOf(':'))));
        }
      }
    }
    return hosts;
  }

  private static Set<String> openFiles(Path proc) throws IOException {
    Set<String> open = new HashSet<>();
    try (var descriptors = Files.newDirectoryStream(proc.resolve("fd"))) {
      for (Path descriptor : descriptors) {
        try {
          open.add(Files.readSymbolicLink(descriptor).toString());
        } catch (NoSuchFileException e) {
          // Closed since the listing, so it is not listening.
        }
      }
    }
    return open;
  }

  /** The kernel prints an address as 32-bit words in the machine's byte order. */
  private static String host(String hex) throws IOException {
    ByteBuffer address = ByteBuffer.allocate(hex.length() / 2).order(ByteOrder.nativeOrder());
    for (int i = 0; i < hex.length(); i += 8) {
      address.putInt(HexFormat.fromHexDigits(hex, i, i + 8));
    }
    return InetAddress.getByAddress(address.array()).getHostAddress();
  }
}
