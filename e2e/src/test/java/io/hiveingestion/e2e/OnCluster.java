package io.hiveingestion.e2e;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.TestWatcher;
import org.junit.jupiter.api.extension.support.TypeBasedParameterResolver;

/** Gives a test class the one {@link Cluster} of the whole run. */
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfSystemProperty(named = "e2e", matches = "true", disabledReason = "Run e2e/run.")
@ExtendWith(OnCluster.Shared.class)
@interface OnCluster {
  final class Shared extends TypeBasedParameterResolver<Cluster> implements TestWatcher {
    @Override
    public Cluster resolveParameter(ParameterContext parameter, ExtensionContext context) {
      Cluster cluster = cluster(context);
      // The store remembers a failure too, so no later test waits for a stack that did not start.
      store(context)
          .getOrComputeIfAbsent(
              "installed",
              key -> {
                cluster.install();
                return true;
              });
      return cluster;
    }

    @Override
    public void testFailed(ExtensionContext context, Throwable cause) {
      cluster(context).dump();
    }

    private static Cluster cluster(ExtensionContext context) {
      return store(context).getOrComputeIfAbsent(Cluster.class);
    }

    private static ExtensionContext.Store store(ExtensionContext context) {
      return context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL);
    }
  }
}
