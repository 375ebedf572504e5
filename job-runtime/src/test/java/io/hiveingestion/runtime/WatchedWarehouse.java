package io.hiveingestion.runtime;

import io.hiveingestion.runtime.hive.Metastore;
import io.hiveingestion.runtime.hive.Storage;
import io.hiveingestion.runtime.hive.Warehouse;
import java.io.Serializable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The real servers, with a test's code around each call to them. */
public record WatchedWarehouse(Warehouse real, Watcher watcher) implements Warehouse {
  @FunctionalInterface
  public interface Watcher extends Serializable {
    /** Called before a call, and again when it has succeeded. */
    void at(String method, Object[] arguments, boolean done);
  }

  @Override
  public Metastore metastore() {
    return watched(Metastore.class, real.metastore());
  }

  @Override
  public Storage storage(Path location) {
    return watched(Storage.class, real.storage(location));
  }

  @Override
  public Configuration hadoop() {
    return real.hadoop();
  }

  @Override
  public void awaitReaders() {
    watcher.at("awaitReaders", new Object[0], false);
  }

  private <T> T watched(Class<T> type, T target) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              watcher.at(method.getName(), arguments, false);
              try {
                Object result = method.invoke(target, arguments);
                watcher.at(method.getName(), arguments, true);
                return result;
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
