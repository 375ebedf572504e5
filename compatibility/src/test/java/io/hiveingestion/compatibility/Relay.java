package io.hiveingestion.compatibility;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;

/** Passes connections on to a server on loopback, and cuts them when a test says so. */
final class Relay implements AutoCloseable {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final ServerSocket listener = new ServerSocket(0, 50, LOOPBACK);
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private volatile Predicate<String> cutsRequest = bytes -> false;
  private volatile Predicate<String> cutsReplyTo = bytes -> false;

  Relay(int serverPort) throws IOException {
    inBackground(() -> {
      while (true) {
        join(listener.accept(), new Socket(LOOPBACK, serverPort));
      }
    });
  }

  String address() {
    return LOOPBACK.getHostAddress() + ":" + listener.getLocalPort();
  }

  /** The server gets only the first half of a client's bytes that pass the test. */
  void cutRequests(Predicate<String> test) {
    cutsRequest = test;
  }

  /** The server does what such a request asks, and the client never hears of it. */
  void cutRepliesTo(Predicate<String> test) {
    cutsReplyTo = test;
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }

  private void join(Socket client, Socket server) throws IOException {
    for (Socket socket : Set.of(client, server)) {
      socket.setTcpNoDelay(true);
      sockets.add(socket);
    }
    AtomicBoolean deaf = new AtomicBoolean();
    pump(
        client,
        server,
        bytes -> {
          deaf.compareAndSet(false, cutsReplyTo.test(bytes));
          return cutsRequest.test(bytes);
        });
    pump(server, client, bytes -> deaf.get() && !bytes.startsWith("HTTP/1.1 100"));
  }

  private static void pump(Socket from, Socket to, Predicate<String> cuts) {
    inBackground(() -> {
      try (from;
          to) {
        InputStream in = from.getInputStream();
        byte[] buffer = new byte[16 << 10];
        for (int count = in.read(buffer); count > 0; count = in.read(buffer)) {
          if (cuts.test(new String(buffer, 0, count, ISO_8859_1))) {
            to.getOutputStream().write(buffer, 0, count / 2);
            return;
          }
          to.getOutputStream().write(buffer, 0, count);
        }
      }
    });
  }

  private interface Task {
    void run() throws IOException;
  }

  private static void inBackground(Task task) {
    Thread thread =
        new Thread(() -> {
          try {
            task.run();
          } catch (IOException closed) {
            // That is how each of them ends.
          }
        });
    thread.setDaemon(true);
    thread.start();
  }
}
