package io.hiveingestion.runtime.pod;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.hiveingestion.crds.JobPods;
import io.hiveingestion.crds.status.Failure;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.flink.runtime.rest.HttpMethodWrapper;
import org.apache.flink.runtime.rest.handler.RestHandlerSpecification;
import org.apache.flink.runtime.rest.handler.router.RoutedRequest;
import org.apache.flink.runtime.rest.handler.util.HandlerUtils;
import org.apache.flink.runtime.rest.versioning.RuntimeRestAPIVersion;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelHandler;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelHandlerContext;
import org.apache.flink.shaded.netty4.io.netty.channel.SimpleChannelInboundHandler;
import org.apache.flink.shaded.netty4.io.netty.handler.codec.http.HttpResponseStatus;

/** Tells the operator why there is no job yet. */
@ChannelHandler.Sharable
final class LaunchHandler extends SimpleChannelInboundHandler<RoutedRequest<?>>
    implements RestHandlerSpecification {
  @Override
  protected void channelRead0(ChannelHandlerContext channel, RoutedRequest<?> request) {
    String json =
        JsonNodeFactory.instance
            .objectNode()
            .put(JobPods.LAUNCH_FAILURE, Application.failure().map(Failure::toLine).orElse(null))
            .toString();
    var _ =
        HandlerUtils.sendResponse(
            channel, request.getRequest(), json, HttpResponseStatus.OK, Map.of());
  }

  @Override
  public HttpMethodWrapper getHttpMethod() {
    return HttpMethodWrapper.GET;
  }

  @Override
  public String getTargetRestEndpointURL() {
    return JobPods.LAUNCH_PATH;
  }

  @Override
  public Collection<RuntimeRestAPIVersion> getSupportedAPIVersions() {
    return List.of(RuntimeRestAPIVersion.V1);
  }
}
