package dev.forager.beam;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.function.Supplier;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.FileStagingOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.util.construction.resources.PipelineResources;

/**
 * Spark: under {@code spark-submit}, at {@code --sparkMaster}, or else in this process. All loads
 * share one context, where Beam would start new executors for each. Spark stops it at exit.
 */
final class SparkAdapter implements RunnerAdapter {
  private static final String BEAMS_DEFAULT_MASTER = "local[4]";

  private final PipelineOptions given;
  private final Foreign options;
  private final Foreign settings = Foreign.type("org.apache.spark.SparkConf").construct();
  private final boolean hosted = settings.call("contains", "spark.master").as(Boolean.class);
  private final Supplier<Foreign> context = Suppliers.memoize(this::connect);

  SparkAdapter(PipelineOptions given) {
    this.given = given;
    options = Foreign.options(given, "org.apache.beam.runners.spark.SparkContextOptions");
  }

  private String master() {
    return options.call("getSparkMaster").as(String.class);
  }

  @Override
  public void adjustOptions() {
    options.call("setUsesProvidedSparkContext", true);
  }

  /** Under spark-submit even a local executor loads its own copy of our classes. */
  @Override
  public boolean isInProcess() {
    return !hosted && master().matches("local(\\[.*])?");
  }

  @Override
  public boolean isDetached() {
    return false;
  }

  /** It is a guess for a caller's own pipeline, where the context is Beam's to make. */
  @Override
  public int parallelism() {
    boolean ours =
        options.call("getUsesProvidedSparkContext").as(Boolean.class)
            && options.call("getProvidedSparkContext").value() == null;
    return ours
        ? context.get().call("defaultParallelism").as(Integer.class)
        : settings
            .call(
                "getInt",
                "spark.default.parallelism",
                isInProcess() ? Launcher.localThreads() : ServiceAdapter.TASKS)
            .as(Integer.class);
  }

  private Foreign connect() {
    if (isInProcess()) {
      String threads = "local[" + Launcher.localThreads() + "]";
      settings.call("setMaster", master().equals(BEAMS_DEFAULT_MASTER) ? threads : master());
      settings.call("setIfMissing", "spark.driver.host", "localhost");
      settings.call("setIfMissing", "spark.ui.enabled", "false");
    } else if (!hosted) {
      FileStagingOptions staging = given.as(FileStagingOptions.class);
      PipelineResources.prepareFilesForStaging(staging);
      settings.call("setMaster", master());
      settings.call("set", "spark.jars", String.join(",", staging.getFilesToStage()));
    }
    settings.call("setIfMissing", "spark.app.name", "Forager");
    settings.call(
        "setIfMissing",
        "spark.kryo.registrator",
        "org.apache.beam.runners.spark.coders.SparkRunnerKryoRegistrator");
    Foreign shared =
        Foreign.type("org.apache.spark.SparkContext")
            .call("getOrCreate", settings.as(Object.class));
    Foreign made =
        Foreign.type("org.apache.spark.api.java.JavaSparkContext")
            .call("fromSparkContext", shared.as(Object.class));
    // Spark counts only the cores of executors that have joined, and a first job waits for them.
    made.call("parallelize", List.of(0), 1).call("count");
    return made;
  }

  @Override
  public StartedJob start(Pipeline pipeline) {
    Foreign.type("org.apache.beam.runners.spark.translation.SparkContextFactory")
        .call("setProvidedSparkContext", context.get().as(Object.class));
    PipelineResult job = pipeline.run();
    return StartedJob.of(job, job::waitUntilFinish, () -> context.get().call("cancelAllJobs"));
  }
}
