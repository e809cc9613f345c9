package dev.forager.api;

import dev.forager.beam.Launcher;
import dev.forager.beam.LoadRunner;
import dev.forager.beam.Progress;
import dev.forager.error.UsageException;
import dev.forager.session.Session;
import dev.forager.session.driver.GivenRows;
import dev.forager.session.driver.PlannedQuery;
import dev.forager.session.report.PreviewResult;
import dev.forager.session.report.ScanNotes;
import dev.forager.session.report.SessionListener;
import dev.forager.source.StageTask;
import dev.forager.sql.Job;
import dev.forager.sql.syntax.Script;
import dev.forager.task.DistributedCache;
import dev.forager.task.Load;
import dev.forager.task.Outcome;
import java.io.OutputStream;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.VoidCoder;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a script's set-up in a session, and keeps its last statement for the user's pipeline. */
final class Planning implements LoadRunner, SessionListener {
  private static final Logger LOG = LoggerFactory.getLogger(ForagerIO.class);

  record Plan(Load load, List<StageTask> tasks) {}

  private final Launcher launcher;
  private @Nullable Plan plan;

  private Planning(Pipeline pipeline) {
    if (!URI.class.getModule().isOpen("java.net", Planning.class.getModule())) {
      throw new UsageException(
          "Hive's classes need the JVM option --add-opens=java.base/java.net=ALL-UNNAMED.");
    }
    launcher = Launcher.of(pipeline.getOptions());
  }

  /** Empty if the load is not needed, as when an earlier try of its run has committed it. */
  static Optional<Plan> load(
      Pipeline pipeline, Warehouse warehouse, String script, @Nullable GivenRows rows) {
    Planning planning = new Planning(pipeline);
    return planning.inSession(
        warehouse,
        session -> {
          if (rows != null) {
            session.offer(rows);
          }
          session.run(job(warehouse, script));
          return Optional.ofNullable(planning.plan);
        });
  }

  static PlannedQuery read(Pipeline pipeline, Warehouse warehouse, String script) {
    return new Planning(pipeline)
        .inSession(warehouse, session -> session.planRead(job(warehouse, script)));
  }

  static PCollection<Void> nothingToDo(Pipeline pipeline) {
    return pipeline.apply("Nothing to load", Create.empty(VoidCoder.of()));
  }

  private static Job job(Warehouse warehouse, String script) {
    return Job.check(Script.of(script).statements(warehouse.arguments()));
  }

  private <T> T inSession(Warehouse warehouse, Function<Session, T> use) {
    try (Session session =
        new Session(warehouse.options(), this, this, OutputStream.nullOutputStream())) {
      return use.apply(session);
    } catch (UsageException e) {
      throw e.position() == null ? e : new UsageException(e.position() + ": " + e.getMessage());
    }
  }

  @Override
  public boolean isInProcess() {
    return launcher.isInProcess();
  }

  @Override
  public boolean isDetached() {
    return true;
  }

  @Override
  public int parallelism() {
    return launcher.parallelism();
  }

  @Override
  public void run(Load load, List<StageTask> tasks, Consumer<Progress> listener) {
    plan = new Plan(isInProcess() ? load : DistributedCache.send(load), tasks);
  }

  @Override
  public void note(String text) {
    LOG.info("{}", text);
  }

  @Override
  public void loaded(Outcome outcome, Duration elapsed) {
    ScanNotes.ofUnfinished(outcome.unfinished()).forEach(LOG::warn);
  }

  @Override
  public void progress(Progress progress, long totalBytes, Duration elapsed) {}

  @Override
  public void previewed(PreviewResult sample) {}
}
