package io.hiveingestion.runtime.pod;

import io.hiveingestion.runtime.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.runtime.dispatcher.DispatcherGateway;
import org.apache.flink.runtime.jobmaster.MiniDispatcherRestEndpoint;
import org.apache.flink.runtime.rest.HttpMethodWrapper;
import org.apache.flink.runtime.rest.RestEndpointFactory;
import org.apache.flink.runtime.rest.handler.RestHandlerConfiguration;
import org.apache.flink.runtime.rest.handler.RestHandlerSpecification;
import org.apache.flink.runtime.rest.handler.legacy.ExecutionGraphCache;
import org.apache.flink.runtime.rest.messages.JobExceptionsHeaders;
import org.apache.flink.runtime.webmonitor.RestfulGateway;
import org.apache.flink.runtime.webmonitor.retriever.GatewayRetriever;
import org.apache.flink.shaded.netty4.io.netty.channel.ChannelInboundHandler;

/**
 * Flink's REST API without all that could change the job. Flink's own switches only hide the
 * buttons of its web page.
 */
final class ReadOnlyRest {
  private ReadOnlyRest() {}

  /** Only the REST API is told where the dispatcher is, so the factory passes that on. */
  static RestEndpointFactory<RestfulGateway> factory(
      Consumer<GatewayRetriever<DispatcherGateway>> onDispatchers) {
    return (settings, dispatchers, resourceManagers, blobs, executor, metrics, election, fatal) -> {
      onDispatchers.accept(dispatchers);
      RestHandlerConfiguration handlers = RestHandlerConfiguration.fromConfiguration(settings);
      ExecutionGraphCache jobs = RestEndpointFactory.createExecutionGraphCache(handlers);
      ExceptionsHandler exceptions =
          new ExceptionsHandler(dispatchers, handlers, jobs, executor, Secrets.OF_THIS_PROCESS);
      return new MiniDispatcherRestEndpoint(
          dispatchers,
          settings,
          handlers,
          resourceManagers,
          blobs,
          executor,
          metrics,
          election,
          jobs,
          fatal) {
        @Override
        protected List<Tuple2<RestHandlerSpecification, ChannelInboundHandler>> initializeHandlers(
            CompletableFuture<String> address) {
          List<Tuple2<RestHandlerSpecification, ChannelInboundHandler>> all =
              new ArrayList<>(super.initializeHandlers(address));
          all.removeIf(handler -> !onlyReads(handler.f0));
          all.replaceAll(handler ->
              handler.f0 instanceof JobExceptionsHeaders
                  ? Tuple2.of(handler.f0, exceptions)
                  : handler);
          LaunchHandler launch = new LaunchHandler();
          all.add(Tuple2.of(launch, launch));
          return all;
        }
      };
    };
  }

  /** For the sake of YARN's proxy, Flink also cancels and stops a job on a GET. */
  private static boolean onlyReads(RestHandlerSpecification handler) {
    return handler.getHttpMethod() == HttpMethodWrapper.GET
        && !handler.getTargetRestEndpointURL().contains("/yarn-");
  }
}
