package io.hiveingestion.sandbox;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Finds free loopback ports. They lie below the range that the system gives to outgoing
 * connections, so none of those takes a port while its server is starting or stopped.
 */
final class Ports {
  static final String LOOPBACK = "127.0.0.1";

  private static final Set<Integer> TRIED = ConcurrentHashMap.newKeySet();

  private Ports() {}

  static int free() {
    return ThreadLocalRandom.current()
        .ints(1_000, 10_000, 32_768)
        .filter(port -> TRIED.add(port) && isFree(port))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("Found no free port on " + LOOPBACK));
  }

  private static boolean isFree(int port) {
    try (ServerSocket socket = new ServerSocket()) {
      socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
      return true;
    } catch (IOException taken) {
      return false;
    }
  }
}
