package io.hiveingestion.compatibility;

import io.hiveingestion.faults.Job;
import io.hiveingestion.sandbox.KerberosSandbox;
import io.hiveingestion.sandbox.Realm;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** A principal, with the Secret and the cluster's files that its user would be handed. */
final class KerberosUser {
  final String principal;

  /** Its name has what a JAAS entry or a krb5.conf would stumble over. */
  final Path secrets = Work.folder("a \"user's\" ${secrets} #");

  final Path keytab = Files.createDirectories(secrets.resolve("login")).resolve("keytab");
  final Path krb5Conf = keytab.resolveSibling("krb5.conf");
  final Path site = Work.folder("site");

  KerberosUser(KerberosSandbox servers, String name, Path keys) throws IOException {
    principal = name + "@" + Realm.NAME;
    use(keys);
    Files.copy(servers.realm().krb5Conf(), krb5Conf);
    Configuration settings = new Configuration(false);
    servers.site().forEach(settings::set);
    try (OutputStream file = Files.newOutputStream(site.resolve("hive-site.xml"))) {
      settings.writeXml(file);
    }
  }

  void use(Path keys) throws IOException {
    Files.copy(keys, keytab, StandardCopyOption.REPLACE_EXISTING);
  }

  /** A field of {@code hive}. */
  String kerberos() {
    return "kerberos: {principal: %s, keytab: {name: login, key: keytab}, krb5Conf: {name: login, key: krb5.conf}}"
        .formatted(principal);
  }

  /** The fields of {@code hive} with which all is well. */
  String hive() {
    return "configDir: " + site + ", " + kerberos();
  }

  /** Starts the command, with these fields in {@code hive}. */
  Job start(String spec, String hive, String... arguments) throws IOException {
    List<String> all = new ArrayList<>(List.of(arguments));
    all.add("--secrets=" + secrets);
    return Work.start(spec + "hive: {" + hive + "}", Map.of(), "UTC", all);
  }

  /** Returns the output of a command that must succeed. */
  String command(String spec, String... arguments) throws Exception {
    Job job = start(spec, hive(), arguments);
    job.awaitExit(0, Work.PATIENCE);
    return job.output();
  }
}
