package io.hiveingestion.sandbox.servers;

import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.DefaultPartitionExpressionProxy;
import org.apache.hadoop.hive.metastore.HiveMetaStore.HMSHandler;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.TUGIBasedProcessor;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf.ConfVars;
import org.apache.hadoop.hive.metastore.events.EventCleanerTask;
import org.apache.hadoop.hive.metastore.security.HadoopThriftAuthBridge;
import org.apache.hadoop.hive.metastore.security.TUGIContainingTransport;
import org.apache.hadoop.hive.metastore.txn.TxnDbUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;
import org.apache.thrift.transport.TTransportException;

/** A Hive metastore on Derby. It has its own Thrift server, as Hive's listens on every address. */
final class Metastore {
  /** So that its clients must show a ticket again and again. */
  private static final int KERBEROS_IDLE_MILLIS = 15_000;

  private Metastore() {}

  static void start(Path folder, String host, int port, String warehouse) throws Exception {
    // Derby's writes then outlive a killed JVM but not a power cut, and are much quicker.
    System.setProperty("derby.system.durability", "test");
    Path database = folder.resolve("derby");
    Configuration settings = settings(database, warehouse);
    HadoopThriftAuthBridge.Server sasl =
        MetastoreConf.getBoolVar(settings, ConfVars.USE_THRIFT_SASL) ? logIn(settings) : null;
    if (!Files.exists(database)) {
      // The tables for locks and transactions are not among those that are made on first use.
      TxnDbUtil.prepDb(settings);
    }
    IHMSHandler handler =
        RetryingHMSHandler.getProxy(settings, new HMSHandler("sandbox", settings, false), false);
    InetSocketAddress address = new InetSocketAddress(host, port);
    TThreadPoolServer server =
        new TThreadPoolServer(
            sasl == null
                ? new TThreadPoolServer.Args(new TServerSocket(address))
                    .processor(new TUGIBasedProcessor<>(handler))
                    .transportFactory(new TUGIContainingTransport.Factory())
                : new TThreadPoolServer.Args(new TServerSocket(address, KERBEROS_IDLE_MILLIS))
                    .processor(sasl.wrapProcessor(new ThriftHiveMetastore.Processor<>(handler)))
                    .transportFactory(
                        sasl.createTransportFactory(
                            HadoopThriftAuthBridge.getBridge().getHadoopSaslProperties(settings))));
    new Thread(server::serve, "metastore").start();
  }

  private static HadoopThriftAuthBridge.Server logIn(Configuration settings)
      throws TTransportException {
    UserGroupInformation.setConfiguration(settings);
    String principal = MetastoreConf.getVar(settings, ConfVars.KERBEROS_PRINCIPAL);
    return HadoopThriftAuthBridge.getBridge()
        .createServer(
            MetastoreConf.getVar(settings, ConfVars.KERBEROS_KEYTAB_FILE), principal, principal);
  }

  private static Configuration settings(Path database, String warehouse) {
    Configuration settings = GivenSettings.addTo(MetastoreConf.newMetastoreConf());
    settings.set("metastore.warehouse.dir", warehouse);
    settings.set("javax.jdo.option.ConnectionURL", "jdbc:derby:" + database + ";create=true");
    settings.set("datanucleus.schema.autoCreateAll", "true");
    settings.set("metastore.schema.verification", "false");
    // Direct SQL would meet tables that have not been made yet.
    settings.set("metastore.try.direct.sql", "false");
    // The defaults of these two name classes that only a full Hive has.
    settings.set("metastore.expression.proxy", DefaultPartitionExpressionProxy.class.getName());
    settings.set("metastore.task.threads.always", EventCleanerTask.class.getName());
    // A full Hive would ask these SerDes for a table's columns. This one answers with those it has.
    ConfVars serdes = ConfVars.SERDES_USING_METASTORE_FOR_SCHEMA;
    settings.setStrings(
        serdes.getVarname(),
        serdes.getDefaultVal().toString(),
        "org.openx.data.jsonserde.JsonSerDe",
        "org.apache.hive.hcatalog.data.JsonSerDe",
        "org.apache.hadoop.hive.serde2.JsonSerDe",
        "org.apache.hadoop.hive.serde2.OpenCSVSerde",
        "org.apache.hadoop.hive.serde2.avro.AvroSerDe");
    return settings;
  }
}
