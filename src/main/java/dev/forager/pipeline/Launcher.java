package dev.forager.pipeline;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import dev.forager.error.ForagerException;
import dev.forager.error.UsageException;
import dev.forager.load.Load;
import dev.forager.scan.ScanTask;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.runners.direct.DirectRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.joda.time.Duration;

/** Runs loads on the runner that the Beam options name. */
public final class Launcher implements LoadRunner {
  /** A task's read buffer, batches and open stripes need about this much heap to run well. */
  private static final long HEAP_PER_THREAD = 120L << 20;

  private static final Duration POLL = Duration.millis(200);

  private final List<String> arguments;
  private final Supplier<PipelineOptions> options = Suppliers.memoize(this::parse);

  /** Reading the options takes Beam a second, so that waits until they are needed. */
  public Launcher(List<String> arguments) {
    this.arguments = List.copyOf(arguments);
  }

  private PipelineOptions parse() {
    PipelineOptions parsed;
    try {
      parsed = PipelineOptionsFactory.fromArgs(arguments.toArray(String[]::new)).create();
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "Cannot use an option: %s\nIt is neither Forager's, Beam's, nor a variable of the script."
              .formatted(
                  String.valueOf(e.getMessage()).replaceFirst("Class interface \\S+", "Beam")));
    }
    if (DirectRunner.class.equals(parsed.getRunner())) {
      DirectOptions direct = parsed.as(DirectOptions.class);
      direct.setBlockOnRun(false);
      // These checks copy each element again and again, and ours are immutable records.
      direct.setEnforceImmutability(false);
      direct.setEnforceEncodability(false);
      if (arguments.stream().noneMatch(argument -> argument.startsWith("--targetParallelism"))) {
        direct.setTargetParallelism(localThreads());
      }
    }
    return parsed;
  }

  /** How many tasks this process can run at once. */
  public static int localThreads() {
    Runtime runtime = Runtime.getRuntime();
    return (int)
        Math.max(1, Math.min(runtime.availableProcessors(), runtime.maxMemory() / HEAP_PER_THREAD));
  }

  /** It also refuses options that Beam does not know. */
  @Override
  public boolean isInProcess() {
    return arguments.isEmpty() || DirectRunner.class.equals(options.get().getRunner());
  }

  @Override
  public boolean isDetached() {
    return false;
  }

  @Override
  public int parallelism() {
    return arguments.isEmpty()
        ? localThreads()
        : options.get().as(DirectOptions.class).getTargetParallelism();
  }

  /** Does the part of Beam's start that needs no load, for a caller with a thread to spare. */
  public void warmUp() {
    Pipeline.create(options.get());
  }

  /** When this returns or throws, none of the load's steps runs in this JVM. */
  @Override
  public void run(Load load, List<ScanTask> tasks, Consumer<Progress> listener) {
    try (Watch watch = Watch.open(load, parallelism())) {
      Pipeline pipeline = Pipeline.create(options.get());
      pipeline.apply("Load", new RunLoad(load, tasks));
      PipelineResult job = pipeline.run();
      PipelineResult.State state = await(job, watch, listener);
      if (state != PipelineResult.State.DONE) {
        throw new ForagerException("The load's job ended as " + state + ". See the runner's log.");
      }
    } catch (RuntimeException e) {
      throw explain(e);
    }
  }

  private static PipelineResult.State await(
      PipelineResult job, Watch watch, Consumer<Progress> listener) {
    while (true) {
      PipelineResult.State state = job.waitUntilFinish(POLL);
      if (state != null && state.isTerminal()) {
        return state;
      }
      try {
        listener.accept(
            watch.progress().orElseGet(() -> Watch.progress(job.metrics().allMetrics())));
      } catch (ForagerException stop) {
        watch.stop();
        cancel(job, stop);
        throw stop;
      }
    }
  }

  private static void cancel(PipelineResult job, ForagerException reason) {
    try {
      job.cancel();
    } catch (IOException | RuntimeException e) {
      reason.addSuppressed(e);
    }
  }

  /** Runners wrap a step's exception in several of their own. */
  private static RuntimeException explain(RuntimeException failure) {
    return Throwables.getCausalChain(failure).stream()
        .filter(ForagerException.class::isInstance)
        .map(RuntimeException.class::cast)
        .findFirst()
        .orElse(failure);
  }
}
