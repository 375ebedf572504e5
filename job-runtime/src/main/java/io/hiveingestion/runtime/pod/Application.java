package io.hiveingestion.runtime.pod;

import io.hiveingestion.runtime.job.FlinkJob;
import io.hiveingestion.runtime.job.Launch;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.InstantiationUtil;

/**
 * The program that the JobManager runs in application mode, given the file that holds its {@link
 * Launch}.
 */
public final class Application {
  private Application() {}

  public static void main(String[] args) throws Exception {
    Launch launch =
        InstantiationUtil.deserializeObject(
            Files.readAllBytes(Path.of(args[0])), Application.class.getClassLoader());
    StreamExecutionEnvironment environment = StreamExecutionEnvironment.getExecutionEnvironment();
    environment.executeAsync(FlinkJob.build(environment, launch, false));
  }
}
