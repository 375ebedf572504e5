package io.hiveingestion.runtime.source;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.kafka.common.message.SaslHandshakeResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ByteBufferAccessor;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.utils.Utils;

/**
 * What a broker's listener expects. A client without TLS would take the broker's alert for the
 * length of a reply, and ask the heap for 350 MB. One without a login would only time out.
 *
 * @param logins the SASL mechanisms, of which it requires one
 */
record ListenerProbe(boolean tls, List<String> logins) {
  private static final ListenerProbe NOTHING = new ListenerProbe(false, List.of());
  private static final int TIMEOUT_MILLIS = 1_000;
  private static final int ALERT = 21;
  private static final int LONGEST_REPLY = 1_024;
  private static final short VERSION = 1;

  /** Its length, kind and version, a correlation id, no client id, and an empty mechanism. */
  private static final byte[] REQUEST =
      ByteBuffer.allocate(16)
          .putInt(12)
          .putShort(ApiKeys.SASL_HANDSHAKE.id)
          .putShort(VERSION)
          .putInt(0)
          .putShort((short) -1)
          .putShort((short) 0)
          .array();

  /** It expects nothing also if there is no answer, which the client then reports. */
  static ListenerProbe of(String address) {
    String host = Utils.getHost(address);
    Integer port = Utils.getPort(address);
    if (host == null || port == null) {
      return NOTHING;
    }
    try (Socket socket = new Socket()) {
      socket.connect(new InetSocketAddress(host, port), TIMEOUT_MILLIS);
      socket.setSoTimeout(TIMEOUT_MILLIS);
      socket.getOutputStream().write(REQUEST);
      return read(new DataInputStream(socket.getInputStream()));
    } catch (IOException | RuntimeException e) {
      return NOTHING;
    }
  }

  private static ListenerProbe read(DataInputStream in) throws IOException {
    int length = in.readInt();
    if (length >>> 24 == ALERT) {
      return new ListenerProbe(true, List.of());
    }
    ByteBuffer body =
        ByteBuffer.wrap(in.readNBytes(Math.min(length, LONGEST_REPLY))).position(Integer.BYTES);
    var reply = new SaslHandshakeResponseData(new ByteBufferAccessor(body), VERSION);
    return reply.errorCode() == Errors.UNSUPPORTED_SASL_MECHANISM.code()
        ? new ListenerProbe(false, reply.mechanisms())
        : NOTHING;
  }
}
