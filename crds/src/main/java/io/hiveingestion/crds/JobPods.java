package io.hiveingestion.crds;

import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.crds.status.Progress;

/**
 * What the operator and the job-runtime image agree on. A container's arguments are its role, the
 * path of the resource's file and the host name of the JobManager's Service.
 */
public final class JobPods {
  public static final String JOB_MANAGER_ROLE = "jobmanager";
  public static final String TASK_MANAGER_ROLE = "taskmanager";

  /**
   * A batch job is one container, whose last argument is the run's id instead. A run that is in the
   * table's log is not repeated. With a schedule the id is the Job's name, which ends in the
   * scheduled minute. The termination message is the run's {@link Progress} as JSON, or a {@link
   * Failure}.
   */
  public static final String BATCH_ROLE = "batch";

  /** How a batch job exits when trying again cannot help. */
  public static final int PERMANENT_FAILURE_EXIT = 2;

  /** The environment variable that holds a pod's own address. */
  public static final String POD_IP = "POD_IP";

  /** With highAvailability, the variable that names the ConfigMap in which a leader is elected. */
  public static final String LEADER_CONFIG_MAP = "LEADER_CONFIG_MAP";

  /** With highAvailability, the variable that holds that ConfigMap's namespace. */
  public static final String POD_NAMESPACE = "POD_NAMESPACE";

  /** Where the files of {@code spec.hive.configMapRef} are. */
  public static final String HIVE_CONFIG_FOLDER = "/etc/hive-ingestion-hive";

  /** Where the values of Secrets are that must be files, each at {@code NAME/KEY}. */
  public static final String SECRET_FILES_FOLDER = "/etc/hive-ingestion-secrets";

  /**
   * A path of the JobManager's REST API. While the job cannot be launched, its JSON has the line of
   * a {@link Failure} under {@link #LAUNCH_FAILURE}.
   */
  public static final String LAUNCH_PATH = "/launch";

  public static final String LAUNCH_FAILURE = "failure";

  /** Where a pod that cannot start at all leaves a {@link Failure} before it exits. */
  public static final String TERMINATION_LOG = "/dev/termination-log";

  /** The Flink accumulator that holds the job's {@link Progress} as JSON, once it can commit. */
  public static final String PROGRESS_ACCUMULATOR = "progress";

  public static final int TASK_MANAGER_DATA_PORT = 6121;
  public static final int TASK_MANAGER_RPC_PORT = 6122;
  public static final int JOB_MANAGER_RPC_PORT = 6123;
  public static final int BLOB_PORT = 6124;
  public static final int REST_PORT = 8081;
  public static final int METRICS_PORT = 9249;

  private JobPods() {}
}
