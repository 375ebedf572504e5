package io.hiveingestion.crds.spec;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.ValidationRule;
import java.io.Serializable;
import java.util.Map;
import java.util.TreeMap;

public record KerberosSpec(
    @Required
        @ValidationRule(
            value = "self" + Forms.MATCHES + Forms.PRINCIPAL + Forms.END,
            message = KerberosSpec.NOT_A_PRINCIPAL)
        @JsonPropertyDescription("Who the job is, with the realm, such as ingest@EXAMPLE.COM.")
        String principal,
    @Required @JsonPropertyDescription("A keytab with that principal's keys.") SecretKeyRef keytab,
    @Required @JsonPropertyDescription("The krb5.conf that names the realm's KDCs.")
        SecretKeyRef krb5Conf)
    implements Serializable {

  public static final String PATH = "spec.hive.kerberos";
  public static final String PRINCIPAL = PATH + ".principal";
  public static final String KEYTAB = PATH + ".keytab";
  public static final String KRB5_CONF = PATH + ".krb5Conf";

  public static final String NOT_A_PRINCIPAL =
      "is not a principal with its realm. Write it like ingest@EXAMPLE.COM, as klist -k shows it.";
  public static final String NEEDED_BY_KAFKA =
      "is missing, and the mechanism GSSAPI logs in to Kafka by it. Add it, with principal, keytab and krb5Conf.";

  public String realm() {
    return principal.substring(principal.indexOf('@') + 1);
  }

  Map<String, SecretKeyRef> secretFiles() {
    return new TreeMap<>(Map.of(KEYTAB, keytab, KRB5_CONF, krb5Conf));
  }
}
