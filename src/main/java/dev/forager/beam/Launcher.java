package dev.forager.beam;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import dev.forager.beam.direct.DirectAdapter;
import dev.forager.beam.flink.FlinkAdapter;
import dev.forager.beam.runner.RunnerAdapter;
import dev.forager.beam.runner.StartedJob;
import dev.forager.beam.service.ServiceAdapter;
import dev.forager.beam.spark.SparkAdapter;
import dev.forager.catalog.CatalogAddress;
import dev.forager.error.ForagerException;
import dev.forager.error.UsageException;
import dev.forager.plan.Environment;
import dev.forager.plan.Relation;
import dev.forager.plan.Settings;
import dev.forager.plan.stage.Exchange;
import dev.forager.plan.stage.Packing;
import dev.forager.plan.stage.Stage;
import dev.forager.plan.stage.StagePlan;
import dev.forager.source.StageTask;
import dev.forager.storage.SnappyLibrary;
import dev.forager.task.DistributedCache;
import dev.forager.task.Load;
import dev.forager.task.QueryPlan;
import dev.forager.task.UserCode;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.runners.direct.DirectRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult.State;
import org.apache.beam.sdk.options.ApplicationNameOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.util.construction.PipelineTranslation;
import org.apache.commons.lang3.StringUtils;

/** Runs loads on the runner that the Beam options name. */
public final class Launcher implements LoadRunner {
  /** A task's read buffer, batches and open stripes need about this much heap to run well. */
  private static final long HEAP_PER_THREAD = 120L << 20;

  private static final Duration POLL = Duration.ofMillis(200);

  /** Metrics cost a call to the cluster. */
  private static final Duration METRICS_LIFE = Duration.ofSeconds(3);

  /** How long a cancelled job gets to end before its staging folder is cleared. */
  private static final Duration CANCELLING = Duration.ofSeconds(10);

  /** The options that the answers for a plain call depend on. */
  private static final List<String> PLACEMENT = List.of("runner", "targetParallelism");

  /** Stages with a step of each kind, and no work. */
  private static final StagePlan TWO_STAGES =
      new StagePlan(
          List.of(
              new Stage(
                  Set.of(),
                  List.of(),
                  List.of(),
                  List.of(new Stage.Feed(0, new Relation.Received(0, List.of()))),
                  List.of(),
                  false),
              new Stage(Set.of(), List.of(0), List.of(), List.of(), List.of(), false)),
          List.of(
              new Exchange(
                  Packing.of(List.of(), List.of(), List.of()),
                  Exchange.PlainRows.ALL,
                  new Exchange.ByGroup(),
                  1,
                  1)),
          List.of());

  private static final Load NO_LOAD =
      new Load(
          new QueryPlan(Environment.of(Settings.NONE), List.of(), List.of(), TWO_STAGES),
          List.of(),
          new CatalogAddress.Embedded(""),
          List.of(),
          null,
          "");

  /** The usual call, which is known to run here without asking Beam. */
  private final boolean plain;

  private final Supplier<PipelineOptions> options;
  private final Supplier<RunnerAdapter> adapter;

  /**
   * Reading the options takes Beam a second, so that waits until they are needed.
   *
   * @param parameters the script's; one that has the name of a Beam option sets that too
   */
  public Launcher(List<String> arguments, Map<String, String> parameters) {
    List<String> own = List.copyOf(arguments);
    plain = own.isEmpty() && Collections.disjoint(parameters.keySet(), PLACEMENT);
    options = Suppliers.memoize(() -> parse(own, parameters));
    adapter =
        Suppliers.memoize(() -> {
          RunnerAdapter chosen = adapterFor(options.get());
          chosen.adjustOptions();
          return chosen;
        });
  }

  private Launcher(PipelineOptions given) {
    plain = false;
    options = () -> given;
    adapter = Suppliers.memoize(() -> adapterFor(given));
  }

  /** Answers questions about the runner of a caller's own pipeline, and changes no option. */
  public static Launcher of(PipelineOptions options) {
    return new Launcher(options);
  }

  /** By name, since a runner's classes may be missing unless it is the chosen one. */
  private static RunnerAdapter adapterFor(PipelineOptions options) {
    return switch (options.getRunner().getSimpleName()) {
      case "DirectRunner" -> new DirectAdapter(options);
      case "FlinkRunner" -> new FlinkAdapter(options, localThreads());
      case "SparkRunner" -> new SparkAdapter(options, localThreads());
      default -> new ServiceAdapter(options);
    };
  }

  private static PipelineOptions parse(List<String> own, Map<String, String> parameters) {
    List<String> arguments = new ArrayList<>(own);
    parameters.forEach((name, value) -> {
      if (isOption(name)) {
        arguments.add("--" + name + "=" + value);
      }
    });
    PipelineOptions parsed;
    try {
      parsed = PipelineOptionsFactory.fromArgs(arguments.toArray(String[]::new)).create();
    } catch (IllegalArgumentException e) {
      String problem = String.valueOf(e.getMessage()).replaceFirst("Class interface \\S+", "Beam");
      throw new UsageException(
          "Cannot use an option: %s\n%s"
              .formatted(
                  problem,
                  problem.startsWith("Unknown 'runner'")
                      ? "Flink, Spark and Dataflow each have a jar of their own. See docs/runners.md."
                      : "It is neither Forager's, Beam's, nor a variable of the script."));
    }
    // Jobs are named after it, and Beam's default is the name of this class.
    if (arguments.stream().noneMatch(argument -> argument.startsWith("--appName"))) {
      parsed.as(ApplicationNameOptions.class).setAppName("Forager");
    }
    if (DirectRunner.class.equals(parsed.getRunner())
        && arguments.stream().noneMatch(argument -> argument.startsWith("--targetParallelism"))) {
      parsed.as(DirectOptions.class).setTargetParallelism(localThreads());
    }
    return parsed;
  }

  private static boolean isOption(String name) {
    return PipelineOptionsFactory.getRegisteredOptions().stream()
        .flatMap(type -> Arrays.stream(type.getMethods()))
        .filter(method -> method.getName().startsWith("set"))
        .anyMatch(setter -> StringUtils.uncapitalize(setter.getName().substring(3)).equals(name));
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
    return plain || adapter.get().isInProcess();
  }

  @Override
  public boolean isDirect() {
    return plain || adapter.get() instanceof DirectAdapter;
  }

  @Override
  public boolean isDetached() {
    return !plain && adapter.get().isDetached();
  }

  @Override
  public int parallelism() {
    return plain ? localThreads() : withoutUserCode(() -> adapter.get().parallelism());
  }

  @Override
  public synchronized void warmUp() {
    if (plain) {
      SnappyLibrary.load();
      // Translating the steps generates their invokers, which Beam keeps for the real load.
      Pipeline pipeline = Pipeline.create(options.get());
      pipeline.apply(new RunLoad(NO_LOAD, List.of()));
      PipelineTranslation.toProto(pipeline);
    }
  }

  /** When this returns or throws, none of the load's steps runs in this JVM. */
  @Override
  public void run(Load load, List<StageTask> tasks, Consumer<Progress> listener) {
    try (LocalMonitor monitor = LocalMonitor.open(load, parallelism())) {
      StartedJob job = withoutUserCode(() -> start(load, tasks));
      State state =
          isDetached() ? State.DONE : withoutUserCode(() -> await(job, monitor, listener));
      if (state != State.DONE) {
        throw new ForagerException("The load's job ended as " + state + ". See the runner's log.");
      }
    } catch (RuntimeException e) {
      // A signal also stops a runner in this process, and then the signal is what to report.
      listener.accept(Progress.NONE);
      throw explain(e);
    }
  }

  /** A runner's threads inherit the context class loader, and outlive the statement's jars. */
  private static <T> T withoutUserCode(UserCode.Work<T> work) {
    return UserCode.with(List.of(), work);
  }

  private synchronized StartedJob start(Load load, List<StageTask> tasks) {
    // Beam compresses the steps that it serializes.
    SnappyLibrary.load();
    RunnerAdapter chosen = adapter.get();
    Pipeline pipeline;
    try {
      pipeline = Pipeline.create(options.get());
    } catch (RuntimeException e) {
      throw new UsageException(
          "Cannot start the runner: " + Throwables.getRootCause(e).getMessage());
    }
    Load sent = isInProcess() ? load : DistributedCache.send(load);
    pipeline.apply(
        "Load", load.inserts().isEmpty() ? new RunSelect(sent, tasks) : new RunLoad(sent, tasks));
    return chosen.start(pipeline);
  }

  private static State await(StartedJob job, LocalMonitor monitor, Consumer<Progress> listener) {
    Supplier<Progress> reported =
        Suppliers.memoizeWithExpiration(() -> LocalMonitor.reportedBy(job), METRICS_LIFE);
    while (true) {
      Optional<State> state = job.await(POLL);
      if (state.isPresent()) {
        return state.get();
      }
      try {
        listener.accept(monitor.progress().orElseGet(reported));
      } catch (ForagerException stop) {
        monitor.stop();
        cancel(job, stop);
        throw stop;
      }
    }
  }

  private static void cancel(StartedJob job, ForagerException reason) {
    try {
      job.cancel();
      Optional<State> unused = job.await(CANCELLING);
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
