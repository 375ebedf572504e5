package io.hiveingestion.runtime.hive;

import com.google.common.collect.Lists;
import io.hiveingestion.crds.spec.TableName;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.runtime.IngestionException;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.AddPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.AlreadyExistsException;
import org.apache.hadoop.hive.metastore.api.ClientCapabilities;
import org.apache.hadoop.hive.metastore.api.ClientCapability;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.InvalidOperationException;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.TApplicationException;
import org.apache.thrift.TException;
import org.apache.thrift.transport.TTransportException;
import org.jspecify.annotations.Nullable;

/**
 * The metastore through Hive's generated Thrift client, which starts far faster than the full one
 * and waits only as long as we say. It connects on first use, and is for one thread.
 */
final class ThriftMetastore implements Metastore {
  private static final int PARTITIONS_PER_CALL = 50;
  private static final String TYPE_CHECK = "hive.metastore.disallow.incompatible.col.type.changes";

  @FunctionalInterface
  private interface Call {
    void on(ThriftHiveMetastore.Client client) throws TException;
  }

  @FunctionalInterface
  private interface Question<T> {
    T ask(ThriftHiveMetastore.Client client) throws TException;
  }

  private final String uris;
  private final MetastoreConnector connector;
  private ThriftHiveMetastore.@Nullable Client connection;

  ThriftMetastore(HiveSettings settings) {
    uris = settings.metastoreUri();
    connector = new MetastoreConnector(settings);
  }

  @Override
  public Optional<Table> table(TableName name) {
    return ask(
        "read " + name,
        client -> {
          GetTableRequest request = new GetTableRequest(name.database(), name.table());
          // Else the metastore withholds such a table, and we could not say why we refuse it.
          request.setCapabilities(
              new ClientCapabilities(List.of(ClientCapability.INSERT_ONLY_TABLES)));
          try {
            return Optional.of(client.get_table_req(request).getTable());
          } catch (NoSuchObjectException e) {
            return Optional.empty();
          }
        });
  }

  @Override
  public String databaseFolder(String database) {
    // Asked first, since a user who may create tables often may not create databases.
    return existingDatabaseFolder(database)
        .or(() -> {
          create(
              "the database " + database,
              client -> client.create_database(new Database(database, null, null, Map.of())));
          return existingDatabaseFolder(database);
        })
        .orElseThrow();
  }

  @Override
  public Optional<String> existingDatabaseFolder(String database) {
    return ask(
        "read the database " + database,
        client -> {
          try {
            return Optional.of(client.get_database(database).getLocationUri());
          } catch (NoSuchObjectException e) {
            return Optional.empty();
          }
        });
  }

  @Override
  public void create(Table table) {
    if (table(new TableName(table.getDbName(), table.getTableName())).isEmpty()) {
      databaseFolder(table.getDbName());
      create(
          "the table " + table.getTableName(),
          client -> client.create_table_with_environment_context(table, leaveStatistics()));
    }
  }

  @Override
  public boolean allows(PartitionValues partition) {
    return ask(
        "check a partition's name",
        client -> client.partition_name_has_valid_characters(partition.values(), false));
  }

  private void create(String what, Call call) {
    call(
        "create " + what,
        client -> {
          try {
            call.on(client);
          } catch (AlreadyExistsException e) {
            // Someone else was first.
          }
        });
  }

  @Override
  public void alter(Table table) {
    call(
        "alter " + table.getTableName(),
        client ->
            client.alter_table_with_environment_context(
                table.getDbName(), table.getTableName(), table, leaveStatistics()));
  }

  @Override
  public void alterEmpty(Table table) {
    try {
      call(
          "alter " + table.getTableName(),
          client -> {
            try {
              // A setting of this connection alone, whose check cannot know that there are no rows.
              client.setMetaConf(TYPE_CHECK, "false");
            } catch (MetaException e) {
              // Hive 2 lets no client set it, and allows some changes all the same.
            }
            client.alter_table_with_environment_context(
                table.getDbName(), table.getTableName(), table, leaveStatistics());
          });
    } finally {
      close();
    }
  }

  @Override
  public void dropPartition(TableName table, PartitionValues partition) {
    call(
        "drop a partition of " + table,
        client -> {
          try {
            client.drop_partition(table.database(), table.table(), partition.values(), false);
          } catch (NoSuchObjectException e) {
            // Someone else was first.
          }
        });
  }

  @Override
  public boolean hasPartitions(TableName table) {
    return !partitionNames(table, (short) 1).isEmpty();
  }

  @Override
  public List<String> partitionNames(TableName table) {
    return partitionNames(table, (short) -1);
  }

  @Override
  public List<String> partitionNames(TableName table, List<String> values) {
    return ask(
        "list partitions of " + table,
        client ->
            client.get_partition_names_ps(table.database(), table.table(), values, (short) -1));
  }

  private List<String> partitionNames(TableName table, short limit) {
    return ask(
        "list the partitions of " + table,
        client -> client.get_partition_names(table.database(), table.table(), limit));
  }

  @Override
  public List<Partition> partitions(TableName table, List<String> names) {
    List<Partition> found = new ArrayList<>();
    for (List<String> some : Lists.partition(names, PARTITIONS_PER_CALL)) {
      call(
          "read partitions of " + table,
          client ->
              found.addAll(client.get_partitions_by_names(table.database(), table.table(), some)));
    }
    return found;
  }

  @Override
  public void addPartitions(TableName table, List<Partition> partitions) {
    for (List<Partition> some : Lists.partition(partitions, PARTITIONS_PER_CALL)) {
      AddPartitionsRequest request =
          new AddPartitionsRequest(table.database(), table.table(), some, true);
      request.setNeedResult(false);
      call("add partitions to " + table, client -> client.add_partitions_req(request));
    }
  }

  @Override
  public void alterPartitions(TableName table, List<Partition> partitions) {
    for (List<Partition> some : Lists.partition(partitions, PARTITIONS_PER_CALL)) {
      call(
          "alter partitions of " + table,
          client ->
              client.alter_partitions_with_environment_context(
                  table.database(), table.table(), some, leaveStatistics()));
    }
  }

  @Override
  public void close() {
    if (connection != null) {
      connection.getInputProtocol().getTransport().close();
      connection = null;
    }
  }

  /** Else the metastore counts the files, and that count is stale at the next commit. */
  private static EnvironmentContext leaveStatistics() {
    return new EnvironmentContext(Map.of("DO_NOT_UPDATE_STATS", "true"));
  }

  private void call(String what, Call call) {
    ask(
        what,
        client -> {
          call.on(client);
          return true;
        });
  }

  private <T> T ask(String what, Question<T> question) {
    boolean reused = connection != null;
    try {
      if (connection == null) {
        connection = connector.connect();
      }
      return question.ask(connection);
    } catch (TException e) {
      close();
      // A connection that lay idle is often cut, and each call may be made twice.
      if (reused
          && e instanceof TTransportException
          && !(e.getCause() instanceof SocketTimeoutException)) {
        return ask(what, question);
      }
      throw IngestionException.of(Failure.Reason.METASTORE_UNAVAILABLE, explain(what, e))
          .causedBy(e);
    }
  }

  private String explain(String what, TException failure) {
    String cause = IngestionException.describe(failure);
    if (failure instanceof MetastoreConnector.Refusal) {
      return "The metastore at %s %s".formatted(uris, failure.getMessage());
    }
    if (failure instanceof TTransportException lost
        && lost.getType() == TTransportException.END_OF_FILE) {
      return "The metastore at %s closes the connection without an answer. Check that the port in spec.hive.metastoreUri is a metastore's, and that it is up."
          .formatted(uris);
    }
    if (failure instanceof TTransportException) {
      return "The metastore at %s cannot be reached (%s). Check spec.hive.metastoreUri, and that the metastore is up."
          .formatted(uris, cause);
    }
    if (failure instanceof TApplicationException reply
        && reply.getType() == TApplicationException.UNKNOWN_METHOD) {
      return "The metastore at %s is of a version that is not supported (%s). Use one of Hive 2.3 to 4.2."
          .formatted(uris, cause);
    }
    if (failure instanceof InvalidOperationException && cause.contains("types incompatible")) {
      return "The metastore at %s could not %s (%s). Keep the column's type, or set %s to false in the metastore."
          .formatted(uris, what, cause, TYPE_CHECK);
    }
    return "The metastore at %s could not %s (%s). Check this user's rights, and the metastore's log."
        .formatted(uris, what, cause);
  }
}
