package dev.forager.beam.spark;

import com.google.common.base.Suppliers;
import dev.forager.beam.runner.RunnerAdapter;
import dev.forager.beam.runner.StartedJob;
import java.util.List;
import java.util.function.Supplier;
import org.apache.beam.runners.spark.SparkContextOptions;
import org.apache.beam.runners.spark.coders.SparkRunnerKryoRegistrator;
import org.apache.beam.runners.spark.translation.SparkContextFactory;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.util.construction.resources.PipelineResources;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Spark: under {@code spark-submit}, at {@code --sparkMaster}, or else in this process. All loads
 * share one context, where Beam would start new executors for each. Spark stops it at exit.
 */
public final class SparkAdapter implements RunnerAdapter {
  private final SparkContextOptions options;
  private final int localThreads;
  private final SparkConf settings = new SparkConf();
  private final boolean hosted = settings.contains("spark.master");
  private final Supplier<JavaSparkContext> context = Suppliers.memoize(this::connect);

  public SparkAdapter(PipelineOptions given, int localThreads) {
    this.options = given.as(SparkContextOptions.class);
    this.localThreads = localThreads;
  }

  @Override
  public void adjustOptions() {
    options.setUsesProvidedSparkContext(true);
  }

  /** Under spark-submit even a local executor loads its own copy of our classes. */
  @Override
  public boolean isInProcess() {
    return !hosted && options.getSparkMaster().matches("local(\\[.*])?");
  }

  @Override
  public boolean isDetached() {
    return false;
  }

  /** It is a guess for a caller's own pipeline, where the context is Beam's to make. */
  @Override
  public int parallelism() {
    boolean ours =
        options.getUsesProvidedSparkContext() && options.getProvidedSparkContext() == null;
    return ours
        ? context.get().defaultParallelism()
        : settings.getInt(
            "spark.default.parallelism", isInProcess() ? localThreads : GUESSED_PARALLELISM);
  }

  private JavaSparkContext connect() {
    String master = options.getSparkMaster();
    if (isInProcess()) {
      boolean leftOpen = master.equals(SparkContextOptions.DEFAULT_MASTER_URL);
      settings
          .setMaster(leftOpen ? "local[" + localThreads + "]" : master)
          .setIfMissing("spark.driver.host", "localhost")
          .setIfMissing("spark.ui.enabled", "false");
    } else if (!hosted) {
      PipelineResources.prepareFilesForStaging(options);
      settings.setMaster(master).set("spark.jars", String.join(",", options.getFilesToStage()));
    }
    settings
        .setIfMissing("spark.app.name", "Forager")
        .setIfMissing("spark.kryo.registrator", SparkRunnerKryoRegistrator.class.getName());
    JavaSparkContext made = JavaSparkContext.fromSparkContext(SparkContext.getOrCreate(settings));
    // Spark counts only the cores of executors that have joined, and a first job waits for them.
    made.parallelize(List.of(0), 1).count();
    return made;
  }

  @Override
  public StartedJob start(Pipeline pipeline) {
    SparkContextFactory.setProvidedSparkContext(context.get());
    PipelineResult job = pipeline.run();
    return StartedJob.of(job, job::waitUntilFinish, () -> context.get().cancelAllJobs());
  }
}
