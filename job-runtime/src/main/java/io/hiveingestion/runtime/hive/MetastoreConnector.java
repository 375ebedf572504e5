package io.hiveingestion.runtime.hive;

import com.google.common.net.HostAndPort;
import io.hiveingestion.crds.spec.KerberosSpec;
import io.hiveingestion.runtime.IngestionException;
import java.io.IOException;
import java.net.URI;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.security.HadoopThriftAuthBridge;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TProtocolException;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.TTransport;
import org.apache.thrift.transport.TTransportException;

/** Connects to the first of a metastore's addresses that answers, and says who we are. */
record MetastoreConnector(HiveSettings settings) {
  private static final int CONNECT_MILLIS = 5_000;
  private static final int REPLY_MILLIS = 20_000;

  /** The server was reached, and the login failed. The message goes on from its address. */
  static final class Refusal extends TTransportException {
    Refusal(String message, Exception cause) {
      super(message, cause);
    }
  }

  ThriftHiveMetastore.Client connect() throws TException {
    settings.logIn();
    Iterator<URI> addresses =
        Stream.of(settings.metastoreUri().split(",", -1)).map(URI::create).iterator();
    while (true) {
      try {
        return connect(addresses.next());
      } catch (TTransportException e) {
        if (!addresses.hasNext()) {
          throw e;
        }
      }
    }
  }

  private ThriftHiveMetastore.Client connect(URI address) throws TException {
    // By the authority, since a URI has no host if that holds a '_'.
    HostAndPort server = HostAndPort.fromString(address.getAuthority());
    TSocket socket =
        new TSocket(server.getHost(), server.getPort(), 2 * CONNECT_MILLIS, CONNECT_MILLIS);
    try {
      socket.open();
      ThriftHiveMetastore.Client client =
          settings.metastoreHasSasl() ? byKerberos(socket, server.getHost()) : byName(socket);
      socket.setSocketTimeout(REPLY_MILLIS);
      return client;
    } catch (TException e) {
      socket.close();
      throw e;
    }
  }

  private ThriftHiveMetastore.Client byName(TSocket socket) throws TException {
    ThriftHiveMetastore.Client client = clientOn(socket);
    try {
      // The metastore makes folders as this user, so that we may write in them.
      client.set_ugi(HadoopUser.name(), List.of());
      return client;
    } catch (TProtocolException e) {
      throw new Refusal(
          "does not answer in plain Thrift, as when it asks for Kerberos. "
              + (settings.kerberos() == null
                  ? "Add %s, or check the port in spec.hive.metastoreUri."
                      .formatted(KerberosSpec.PATH)
                  : "Set hive.metastore.sasl.enabled to true in spec.hive.properties."),
          e);
    }
  }

  private ThriftHiveMetastore.Client byKerberos(TSocket socket, String given) throws TException {
    Configuration hadoop = settings.hadoop();
    String principal = MetastoreConf.getVar(hadoop, MetastoreConf.ConfVars.KERBEROS_PRINCIPAL);
    HadoopThriftAuthBridge bridge = HadoopThriftAuthBridge.getBridge();
    // As Hive's own client, which queries use, fills in _HOST.
    String host = bridge.getCanonicalHostName(given);
    try {
      TTransport transport =
          bridge
              .createClient()
              .createClientTransport(
                  principal,
                  host,
                  "KERBEROS",
                  null,
                  socket,
                  bridge.getHadoopSaslProperties(hadoop));
      transport.open();
      return clientOn(transport);
    } catch (IOException | TTransportException e) {
      throw new Refusal(
          "does not take a Kerberos login for %s (%s). Give its hive.metastore.kerberos.principal, hadoop.rpc.protection and hive.metastore.sasl.enabled in spec.hive.properties or its files. If DNS has another name for its address, write the host in place of _HOST. The KDC must be up."
              .formatted(principal.replace("_HOST", host), IngestionException.describe(e)),
          e);
    }
  }

  /** It reads strictly, or it would take a refusal for the length of a name of 64 MB. */
  private static ThriftHiveMetastore.Client clientOn(TTransport transport) {
    return new ThriftHiveMetastore.Client(new TBinaryProtocol(transport, true, true));
  }
}
