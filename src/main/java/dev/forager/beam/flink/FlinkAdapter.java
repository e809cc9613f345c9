package dev.forager.beam.flink;

import dev.forager.beam.runner.ClassLoaderCleanup;
import dev.forager.beam.runner.RunnerAdapter;
import dev.forager.beam.runner.StartedJob;
import dev.forager.error.ForagerException;
import dev.forager.storage.TemporaryFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.beam.runners.flink.FlinkPipelineOptions;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.flink.api.common.ExecutionMode;
import org.apache.flink.api.java.ExecutionEnvironment;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.core.execution.JobClient;

/** Flink: under {@code flink run}, at {@code --flinkMaster}, or else in this process. */
@SuppressWarnings("deprecation") // Beam runs a batch through Flink's DataSet API.
public final class FlinkAdapter implements RunnerAdapter {
  private final FlinkPipelineOptions options;
  private final int localThreads;
  private final boolean hosted;
  private final boolean local;
  private final boolean detached;

  public FlinkAdapter(PipelineOptions given, int localThreads) {
    this.options = given.as(FlinkPipelineOptions.class);
    this.localThreads = localThreads;
    String master = options.getFlinkMaster();
    hosted =
        master.equals(FlinkPipelineOptions.AUTO)
            && !ExecutionEnvironment.areExplicitEnvironmentsAllowed();
    local = !hosted && master.matches("\\[(auto|local|collection)]");
    detached = !local && (!options.getAttachedMode() || (hosted && hostDetaches()));
  }

  private static boolean hostDetaches() {
    return !ExecutionEnvironment.getExecutionEnvironment()
        .getConfiguration()
        .get(DeploymentOptions.ATTACHED);
  }

  @Override
  public void adjustOptions() {
    if (hosted) {
      // The driver itself runs in the job manager if the jar came through the REST API.
      ClassLoaderCleanup.endWithClassLoader();
    }
    options.setParallelism(parallelism());
    // Flink would store each branch of a stage's output, at 16 MB of network memory for each task,
    // against deadlocks. There can be none, since a sort or a side input drains every branch.
    if (options.getExecutionModeForBatch().equals(ExecutionMode.PIPELINED.name())) {
      options.setExecutionModeForBatch(ExecutionMode.PIPELINED_FORCED.name());
    }
    // An attached run() blocks, and gives nothing by which to follow or cancel the job. But a
    // cluster in this process ends with its job, and cannot be asked about it afterwards.
    options.setAttachedMode(local);
    if (local
        && !ClassLoader.getSystemClassLoader().equals(FlinkAdapter.class.getClassLoader())
        && options.getFlinkConfDir() == null) {
      options.setFlinkConfDir(settingsWithClassPath().toString());
    }
  }

  /**
   * Flink loads a job that has no class path of its own through the system loader, which under
   * {@code mvn exec:java} holds only Maven. Any entry, even an empty folder, prevents that.
   */
  private static Path settingsWithClassPath() {
    try {
      TemporaryFolder temporary = TemporaryFolder.create();
      Runtime.getRuntime().addShutdownHook(new Thread(temporary::close));
      Path folder = temporary.path();
      String given = System.getenv("FLINK_CONF_DIR");
      String own = given == null ? "" : Files.readString(Path.of(given, "config.yaml"));
      Files.writeString(
          folder.resolve("config.yaml"),
          own + "\npipeline.classpaths: [\"" + folder.toUri() + "\"]\n");
      return folder;
    } catch (IOException e) {
      throw new ForagerException("Cannot copy Flink's config.yaml: " + e, e);
    }
  }

  @Override
  public boolean isInProcess() {
    return local;
  }

  @Override
  public boolean isDetached() {
    return detached;
  }

  @Override
  public int parallelism() {
    int given = options.getParallelism();
    if (given > 0) {
      return given;
    }
    if (hosted) {
      return Math.max(1, ExecutionEnvironment.getExecutionEnvironment().getParallelism());
    }
    return local ? localThreads : 1;
  }

  @Override
  public StartedJob start(Pipeline pipeline) {
    if (local) {
      return StartedJob.blocking(() -> pipeline.run().getState());
    }
    PipelineResult job = pipeline.run();
    return JobClients.of(job)
        .map(client -> StartedJob.of(job, () -> await(client), job::cancel))
        .orElseGet(() -> StartedJob.of(job));
  }

  private static PipelineResult.State await(JobClient client) {
    client.getJobExecutionResult().join();
    return PipelineResult.State.DONE;
  }
}
