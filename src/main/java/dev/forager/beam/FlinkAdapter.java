package dev.forager.beam;

import dev.forager.error.ForagerException;
import dev.forager.storage.TemporaryFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;

/** Flink: under {@code flink run}, at {@code --flinkMaster}, or else in this process. */
final class FlinkAdapter implements RunnerAdapter {
  private final Foreign options;
  private final Foreign environments =
      Foreign.type("org.apache.flink.api.java.ExecutionEnvironment");
  private final boolean hosted;
  private final boolean local;
  private final boolean detached;

  FlinkAdapter(PipelineOptions given) {
    options = Foreign.options(given, "org.apache.beam.runners.flink.FlinkPipelineOptions");
    String master = options.call("getFlinkMaster").as(String.class);
    hosted =
        master.equals("[auto]")
            && !environments.call("areExplicitEnvironmentsAllowed").as(Boolean.class);
    local = !hosted && master.matches("\\[(auto|local|collection)]");
    detached =
        !local
            && (!options.call("getAttachedMode").as(Boolean.class) || (hosted && hostDetaches()));
  }

  private Foreign host() {
    return environments.call("getExecutionEnvironment");
  }

  private boolean hostDetaches() {
    return !host()
        .call("getConfiguration")
        .call("getBoolean", "execution.attached", false)
        .as(Boolean.class);
  }

  @Override
  public void adjustOptions() {
    if (hosted) {
      // The driver itself runs in the job manager if the jar came through the REST API.
      ClassLoaderCleanup.endWithClassLoader();
    }
    options.call("setParallelism", parallelism());
    // An attached run() blocks, and gives nothing by which to follow or cancel the job. But a
    // cluster in this process ends with its job, and cannot be asked about it afterwards.
    options.call("setAttachedMode", local);
    if (local
        && FlinkAdapter.class.getClassLoader() != ClassLoader.getSystemClassLoader()
        && options.call("getFlinkConfDir").value() == null) {
      options.call("setFlinkConfDir", settingsWithClassPath().toString());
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
    int given = options.call("getParallelism").as(Integer.class);
    if (given > 0) {
      return given;
    }
    if (hosted) {
      return Math.max(1, host().call("getParallelism").as(Integer.class));
    }
    return local ? Launcher.localThreads() : 1;
  }

  @Override
  public StartedJob start(Pipeline pipeline) {
    if (local) {
      return StartedJob.blocking(() -> pipeline.run().getState());
    }
    PipelineResult job = pipeline.run();
    // Beam's result tells that a job has failed, but only Flink's client tells why.
    Foreign client = new Foreign(job).field("jobClient");
    return StartedJob.of(
        job,
        () -> {
          client.call("getJobExecutionResult").as(CompletableFuture.class).join();
          return PipelineResult.State.DONE;
        },
        job::cancel);
  }
}
