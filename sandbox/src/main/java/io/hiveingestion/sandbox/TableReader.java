package io.hiveingestion.sandbox;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.security.sasl.Sasl;
import org.apache.hadoop.hive.metastore.api.ClientCapabilities;
import org.apache.hadoop.hive.metastore.api.ClientCapability;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hadoop.hive.metastore.security.HadoopThriftAuthBridge;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.TTransport;
import org.jspecify.annotations.Nullable;

/**
 * Reads a Parquet table as a query engine would, with no code of the product: the metastore says
 * where the files are, and DuckDB reads them. Tables are named as {@code database.table}.
 *
 * <p>Its user brings DuckDB's driver, the metastore's Thrift classes and, for HDFS, Hadoop's
 * client.
 */
public final class TableReader implements AutoCloseable {
  private static final int TIMEOUT_MILLIS = 60_000;
  private static final short NO_LIMIT = -1;

  private final URI metastore;
  private final Map<String, String> hadoop;
  private ThriftHiveMetastore.@Nullable Client client;

  public TableReader(String metastoreUri) {
    this(metastoreUri, Map.of());
  }

  /** With the Hadoop settings that its tables' store needs. */
  public TableReader(String metastoreUri, Map<String, String> hadoop) {
    this.hadoop = hadoop;
    metastore = URI.create(metastoreUri);
  }

  /** Runs DuckDB SQL, in which the table is called {@code t}. */
  public List<List<Object>> query(String table, String sql) {
    return read(table, folders(table), sql);
  }

  /** Runs the SQL over those of the named partitions that the metastore has. */
  public List<List<Object>> query(String table, List<String> partitionNames, String sql) {
    List<Partition> partitions =
        ask(
            table,
            (database, name) -> client().get_partitions_by_names(database, name, partitionNames));
    return read(table, partitions.stream().map(Folder::of).toList(), sql);
  }

  /** The folders that a query reads. */
  public List<String> locations(String table) {
    return folders(table).stream().map(Folder::location).toList();
  }

  /** The lines of a text table's files. */
  public List<String> lines(String table) {
    try (VisibleFiles files = new VisibleFiles(hadoop)) {
      List<String> lines = new ArrayList<>();
      for (Folder folder : folders(table)) {
        for (Path file : files.in(folder.location())) {
          lines.addAll(Files.readAllLines(file));
        }
      }
      return lines;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read the files of " + table, e);
    }
  }

  /** The size of the files that a query reads. */
  public long bytes(String table) {
    try (VisibleFiles files = new VisibleFiles(hadoop)) {
      long bytes = 0;
      for (Folder folder : folders(table)) {
        for (Path file : files.in(folder.location())) {
          bytes += Files.size(file);
        }
      }
      return bytes;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot list the files of " + table, e);
    }
  }

  /** Names such as {@code dt=2020-06-29/hr=12}, in order. */
  public List<String> partitionNames(String table) {
    return ask(table, (database, name) -> client().get_partition_names(database, name, NO_LIMIT));
  }

  public Table table(String table) {
    return ask(table, this::definition);
  }

  public boolean exists(String table) {
    return ask(
        table,
        (database, name) -> {
          try {
            definition(database, name);
            return true;
          } catch (NoSuchObjectException e) {
            return false;
          }
        });
  }

  /** A connected client, which is a new one if the metastore has restarted. */
  public ThriftHiveMetastore.Client client() {
    if (client == null || !answers(client)) {
      close();
      client = connect();
    }
    return client;
  }

  @Override
  public void close() {
    if (client != null) {
      client.getInputProtocol().getTransport().close();
      client = null;
    }
  }

  private List<List<Object>> read(String table, List<Folder> folders, String sql) {
    try (VisibleFiles files = new VisibleFiles(hadoop)) {
      Map<Folder, List<Path>> listed = new LinkedHashMap<>();
      for (Folder folder : folders) {
        listed.put(folder, files.in(folder.location()));
      }
      // The columns are asked for last, so that no listed file is newer than they are.
      try (TableView view = new TableView(table(table))) {
        listed.forEach((folder, itsFiles) -> view.add(itsFiles, folder.partitionValues()));
        return view.query(sql);
      }
    } catch (IOException | SQLException e) {
      throw new IllegalStateException("Cannot query " + table + ": " + e, e);
    }
  }

  private Table definition(String database, String name) throws TException {
    GetTableRequest request = new GetTableRequest(database, name);
    request.setCapabilities(new ClientCapabilities(List.of(ClientCapability.INSERT_ONLY_TABLES)));
    return client().get_table_req(request).getTable();
  }

  private List<Folder> folders(String table) {
    Table definition = table(table);
    if (definition.getPartitionKeysSize() == 0) {
      return List.of(new Folder(definition.getSd().getLocation(), List.of()));
    }
    return ask(table, (database, name) -> client().get_partitions(database, name, NO_LIMIT))
        .stream()
        .map(Folder::of)
        .toList();
  }

  private ThriftHiveMetastore.Client connect() {
    try {
      TSocket socket = new TSocket(metastore.getHost(), metastore.getPort(), TIMEOUT_MILLIS);
      String principal = hadoop.get("hive.metastore.kerberos.principal");
      TTransport transport =
          principal == null
              ? socket
              : HadoopThriftAuthBridge.getBridge()
                  .createClient()
                  .createClientTransport(
                      principal,
                      metastore.getHost(),
                      "KERBEROS",
                      null,
                      socket,
                      Map.of(Sasl.QOP, "auth-conf,auth-int,auth"));
      transport.open();
      return new ThriftHiveMetastore.Client(new TBinaryProtocol(transport));
    } catch (IOException | TException e) {
      throw new IllegalStateException("Cannot reach the metastore at " + metastore, e);
    }
  }

  private static boolean answers(ThriftHiveMetastore.Client client) {
    try {
      client.getStatus();
      return true;
    } catch (TException e) {
      return false;
    }
  }

  private static <T> T ask(String table, Question<T> question) {
    String[] parts = table.split("\\.", -1);
    if (parts.length != 2) {
      throw new IllegalArgumentException("Expected database.table, but got " + table);
    }
    try {
      return question.about(parts[0], parts[1]);
    } catch (TException e) {
      throw new IllegalStateException("Cannot look up " + table + ": " + e, e);
    }
  }

  private record Folder(String location, List<String> partitionValues) {
    static Folder of(Partition partition) {
      return new Folder(partition.getSd().getLocation(), partition.getValues());
    }
  }

  private interface Question<T> {
    T about(String database, String name) throws TException;
  }
}
