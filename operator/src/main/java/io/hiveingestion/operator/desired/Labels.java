package io.hiveingestion.operator.desired;

import io.hiveingestion.crds.HiveIngestion;

/** The labels and annotations by which an ingestion's objects are found. */
public final class Labels {
  public static final String NAME = "app.kubernetes.io/name";
  public static final String COMPONENT = "app.kubernetes.io/component";
  public static final String MANAGED_BY = "app.kubernetes.io/managed-by";

  public static final String OPERATOR = "hive-ingestion-operator";

  /** Selects all that the operator makes, so that it caches nothing else. */
  public static final String MANAGED = MANAGED_BY + "=" + OPERATOR;

  /** Tells an ingestion's objects from another's. Its value is the start of their names. */
  public static final String INGESTION = HiveIngestion.GROUP + "/ingestion";

  /** On a pod or a Job: its {@link DesiredResources#revision}. */
  public static final String REVISION = HiveIngestion.GROUP + "/revision";

  /** On a pod or a Job: the resource's whole name, which may be too long for a label. */
  public static final String INGESTION_ANNOTATION = HiveIngestion.GROUP + "/name";

  /** On a Job: the generation of the spec that it was made from. */
  public static final String GENERATION_ANNOTATION = HiveIngestion.GROUP + "/generation";

  /** Kubernetes puts it on a Job's pods. */
  public static final String JOB_NAME = "batch.kubernetes.io/job-name";

  private Labels() {}
}
