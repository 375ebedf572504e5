package io.hiveingestion.runtime.hive;

import java.util.Map;
import java.util.Optional;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.io.network.netty.InboundChannelHandlerFactory;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelHandler;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelHandlerContext;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelInboundHandlerAdapter;

/**
 * Hangs up on whoever calls Flink's REST API. A cluster inside one process always opens that, and
 * through it any user of the machine could run a job with this one's logins. Flink finds this class
 * as a service.
 */
public final class ClosedRest implements InboundChannelHandlerFactory {
  static final ConfigOption<Boolean> CLOSED =
      ConfigOptions.key("hiveingestion.rest.closed").booleanType().defaultValue(false);

  @Override
  public int priority() {
    return 0;
  }

  @Override
  public Optional<ChannelHandler> createHandler(
      Configuration settings, Map<String, String> headers) {
    return settings.get(CLOSED) ? Optional.of(new HangUp()) : Optional.empty();
  }

  private static final class HangUp extends ChannelInboundHandlerAdapter {
    @Override
    public void channelActive(ChannelHandlerContext connection) {
      var _ = connection.close();
    }
  }
}
