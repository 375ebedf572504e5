package io.hiveingestion.operator.flink;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hiveingestion.crds.JobPods;
import io.hiveingestion.crds.status.Failure;
import io.hiveingestion.crds.status.Progress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads Flink's REST API. No thread waits for an answer. */
public final class JobManagerClient {
  private static final Logger LOG = LoggerFactory.getLogger(JobManagerClient.class);
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final long LONGEST_ANSWER = 1 << 20;
  private static final Failure STOPPED =
      new Failure(Failure.Reason.JOB_ERROR, "The job was stopped.");

  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          // The default starts a thread for each answer that comes in at once.
          .executor(ForkJoinPool.commonPool())
          .build();
  private final int port;
  private final Duration timeout;

  public JobManagerClient(int port, Duration timeout) {
    this.port = port;
    this.timeout = timeout;
  }

  /** Never fails, and ends within the timeout. */
  public CompletableFuture<JobReport> report(String podIp) {
    String root = "http://" + (podIp.contains(":") ? "[" + podIp + "]" : podIp) + ":" + port;
    return get(root + "/jobs/overview")
        .thenCompose(overview -> report(root, overview.path("jobs").path(0)))
        .orTimeout(timeout.toMillis(), MILLISECONDS)
        .exceptionally(error -> {
          LOG.debug("No report from {}", root, error);
          return new JobReport.Silent();
        });
  }

  private CompletableFuture<JobReport> report(String root, JsonNode overview) {
    if (overview.isMissingNode()) {
      return get(root + JobPods.LAUNCH_PATH)
          .thenApply(launch -> Optional.ofNullable(launch.path(JobPods.LAUNCH_FAILURE).textValue()))
          .thenApply(line -> startingAfter(line.map(Failure::in)));
    }
    String job = root + "/jobs/" + overview.path("jid").asText();
    return switch (overview.path("state").asText()) {
      case "RUNNING" ->
          get(job + "/checkpoints")
              .thenCompose(checkpoints ->
                  running(job, overview.path("last-modification").asLong(), checkpoints));
      case "FAILED" ->
          lastFailure(job).thenApply(failure -> new JobReport.Ended(failure.orElse(STOPPED)));
      case "FINISHED", "CANCELED" -> completedFuture(new JobReport.Ended(STOPPED));
      default -> notCommitting(job);
    };
  }

  /** The job commits at each checkpoint, so one that has completed in this attempt is the proof. */
  private CompletableFuture<JobReport> running(String job, long since, JsonNode checkpoints) {
    JsonNode newest = checkpoints.at("/history/0");
    if (newest.path("status").asText().equals("IN_PROGRESS")
        && Instant.ofEpochMilli(newest.path("trigger_timestamp").asLong())
            .isBefore(Instant.now().minus(JobReport.Stalled.AFTER))) {
      return completedFuture(new JobReport.Stalled());
    }
    if (checkpoints.at("/latest/completed/trigger_timestamp").asLong(-1) < since) {
      return notCommitting(job);
    }
    return get(job + "/accumulators")
        .thenApply(JobManagerClient::progress)
        .thenCompose(progress ->
            progress.isPresent()
                ? completedFuture(new JobReport.Running(progress.get()))
                : notCommitting(job));
  }

  private CompletableFuture<JobReport> notCommitting(String job) {
    return lastFailure(job).thenApply(JobManagerClient::startingAfter);
  }

  private static JobReport startingAfter(Optional<Failure> failure) {
    return failure.<JobReport>map(JobReport.Retrying::new).orElseGet(JobReport.Starting::new);
  }

  private CompletableFuture<Optional<Failure>> lastFailure(String job) {
    return get(job + "/exceptions?maxExceptions=1")
        .thenApply(exceptions ->
            Optional.ofNullable(exceptions.at("/exceptionHistory/entries/0/stacktrace").textValue())
                // A job that failed before it was scheduled has no history.
                .or(() -> Optional.ofNullable(exceptions.path("root-exception").textValue()))
                .map(Failure::in));
  }

  private static Optional<Progress> progress(JsonNode accumulators) {
    for (JsonNode accumulator : accumulators.path("user-task-accumulators")) {
      if (accumulator.path("name").asText().equals(JobPods.PROGRESS_ACCUMULATOR)) {
        try {
          return Optional.ofNullable(Progress.fromJson(accumulator.path("value").asText()));
        } catch (JsonProcessingException e) {
          throw new UncheckedIOException(e);
        }
      }
    }
    return Optional.empty();
  }

  private CompletableFuture<JsonNode> get(String url) {
    return http.sendAsync(
            HttpRequest.newBuilder(URI.create(url)).timeout(timeout).build(),
            JobManagerClient::bounded)
        .thenApply(JobManagerClient::body);
  }

  /** A job runs its user's code, and must not be able to fill the memory that all others share. */
  private static HttpResponse.BodySubscriber<byte[]> bounded(HttpResponse.ResponseInfo response) {
    return response.headers().firstValueAsLong("Content-Length").orElse(Long.MAX_VALUE)
            <= LONGEST_ANSWER
        ? HttpResponse.BodySubscribers.ofByteArray()
        : HttpResponse.BodySubscribers.replacing(new byte[0]);
  }

  private static JsonNode body(HttpResponse<byte[]> response) {
    try {
      if (response.statusCode() != 200 || response.body().length == 0) {
        throw new IOException(response.uri() + " gave " + response.statusCode());
      }
      return JSON.readTree(response.body());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
