package dev.forager.session;

import dev.forager.beam.LoadRunner;
import dev.forager.catalog.Databases;
import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.exec.expression.Functions;
import dev.forager.plan.Setting;
import dev.forager.plan.ddl.Ddl;
import dev.forager.session.driver.Fetch;
import dev.forager.session.driver.GivenRows;
import dev.forager.session.driver.HeldBackException;
import dev.forager.session.driver.LoadLauncher;
import dev.forager.session.driver.Loader;
import dev.forager.session.driver.PlannedQuery;
import dev.forager.session.driver.Preview;
import dev.forager.session.driver.QueryDriver;
import dev.forager.session.driver.UnloadedLines;
import dev.forager.session.report.ResultPrinter;
import dev.forager.session.report.ScanNotes;
import dev.forager.session.report.SessionListener;
import dev.forager.session.retry.Retry;
import dev.forager.session.retry.RunIdentity;
import dev.forager.session.state.Background;
import dev.forager.session.state.Cancellation;
import dev.forager.session.state.LocalScratch;
import dev.forager.session.state.SessionFunctions;
import dev.forager.session.state.SessionOptions;
import dev.forager.session.state.SessionSettings;
import dev.forager.session.state.SessionTables;
import dev.forager.session.state.ViewChecks;
import dev.forager.sql.Job;
import dev.forager.sql.JobStatement;
import dev.forager.sql.syntax.Statement;
import dev.forager.table.LoadIds;
import dev.forager.table.hive.partition.PartitionSpecs;
import dev.forager.task.UserCode;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Runs jobs against one metastore. Closing it drops its temporary tables. */
public final class Session implements AutoCloseable {
  private final LocalScratch scratch = new LocalScratch();
  private final Cancellation cancellation = new Cancellation();
  private final SessionOptions options;
  private final SessionListener listener;
  private final SessionSettings settings;
  private final SessionTables tables;
  private final SessionFunctions functions;
  private final UnloadedLines unloadedLines;
  private final Definitions definitions;
  private final Fetch fetch;
  private final QueryDriver driver;
  private final LoadRunner runner;
  private final OutputStream out;
  private final boolean detached;
  private boolean hasStarted;

  /** Starts to open the metastore, without waiting for it. Rows go to {@code out}. */
  public Session(
      SessionOptions options, LoadRunner runner, SessionListener listener, OutputStream out) {
    options.given().values().forEach(Setting::checkSet);
    if (options.catalog().isEmbedded() && !runner.isInProcess()) {
      throw new UsageException(
          "A cluster cannot reach an embedded warehouse. Serve it with `forager metastore`, and"
              + " pass --metastore thrift://HOST:PORT.");
    }
    this.out = out;
    this.runner = runner;
    this.detached = runner.isDetached() && !options.preview();
    this.options = options;
    this.listener = listener;
    settings = new SessionSettings(options.site(), options.given());
    tables = new SessionTables(options, settings, scratch);
    functions = new SessionFunctions(settings, tables, scratch, listener::note);
    unloadedLines = new UnloadedLines(tables);
    Preview preview = new Preview(settings, tables, scratch, listener);
    fetch = new Fetch(settings, tables, runner, listener, cancellation, out);
    Loader loader =
        new Loader(
            settings,
            tables,
            new LoadLauncher(settings, tables, runner, listener, cancellation),
            unloadedLines,
            listener);
    driver = new QueryDriver(settings, tables, functions, preview, fetch, loader);
    definitions =
        new Definitions(
            tables,
            functions,
            new ViewChecks(tables, functions, driver::columnsOf),
            new RowCounter(settings, driver),
            preview,
            listener);
  }

  /**
   * Runs the statements in order, and stops at the first that fails. A load that only holds a file
   * back fails at the end, so that one bad file does not hold up the other tables.
   *
   * @throws UsageException if a statement is wrong
   * @throws StatementException if a statement fails
   */
  public void run(Job job) {
    if (detached) {
      job.checkOnePipeline("INSERT");
    }
    if (job.loads() && !tables.isPreview()) {
      Background.warmUp("beam", runner::warmUp);
    }
    runSteps(job);
  }

  /** Runs the job's set-up statements, and plans the {@code SELECT} that ends it. */
  public PlannedQuery planRead(Job job) {
    JobStatement.Selection select = job.checkOnePipeline("SELECT");
    runSteps(job.withoutLast());
    PlannedQuery read = driver.planRead(select);
    ScanNotes.ofUnfinished(read.unfinished()).forEach(listener::note);
    return read;
  }

  /** Call it before the job that inserts them. */
  public void offer(GivenRows rows) {
    driver.offer(rows);
  }

  private void runSteps(Job job) {
    if (job.computes()) {
      Background.warmUp("functions", Functions::warmUp);
    }
    if (!hasStarted) {
      Databases.require(tables.catalog(), tables.database());
      hasStarted = true;
    }
    String runId = tables.isPreview() ? null : options.runId();
    Retry retry =
        runId == null
            ? null
            : new Retry(
                RunIdentity.openLog(runId, job, options, settings, tables),
                job,
                tables,
                listener,
                this::run,
                detached);
    StatementException held = null;
    for (int number = 0; number < job.steps().size(); number++) {
      JobStatement step = job.steps().get(number);
      try {
        unloadedLines.check(step);
        cancellation.stopIfRequested();
        if (retry == null) {
          run(step, LoadIds.next());
        } else {
          retry.run(step, number);
        }
      } catch (HeldBackException e) {
        held = held == null ? new StatementException(step.position(), e) : held;
        if (retry != null) {
          // A retry would skip the later statements, which have not seen the file's rows.
          break;
        }
      } catch (UsageException e) {
        throw e.at(step.position());
      } catch (RuntimeException | LinkageError | VirtualMachineError e) {
        throw new StatementException(step.position(), e);
      }
    }
    if (held != null) {
      throw held;
    }
  }

  /** Makes {@link #run} end soon, with every table whole. Any thread may call it. */
  public void askToStop() {
    cancellation.request();
  }

  /** Takes back {@link #askToStop}, so that the session can run another job. */
  public void resume() {
    cancellation.withdraw();
  }

  /** From now on, the rows of each {@code SELECT} go there. */
  public void printWith(ResultPrinter printer) {
    fetch.printWith(printer);
  }

  private void run(JobStatement step, String loadId) {
    tables.catalog().forgetLookups();
    step.forEachPartitionClause((table, spec) ->
        PartitionSpecs.checkSpelling(tables.catalog(), spec, tables.resolve(table)));
    if (step instanceof JobStatement.Selection selection) {
      driver.run(selection, loadId);
      return;
    }
    UserCode.with(
        functions.jars(),
        () -> {
          StringBuilder printed = new StringBuilder();
          if (step instanceof JobStatement.Definition definition) {
            definitions.run(definition.ddl(), loadId, printed);
          } else if (step instanceof JobStatement.Explanation explanation) {
            printed.append(driver.explain(explanation.selection(), runner.parallelism()));
          } else {
            command(step.statement(), printed);
          }
          out.write(printed.toString().getBytes(StandardCharsets.UTF_8));
          out.flush();
          return true;
        });
  }

  private void command(Statement statement, StringBuilder printed) {
    if (statement instanceof Statement.Set set) {
      settings.set(set.key(), set.value());
    } else if (statement instanceof Statement.AddJars add) {
      add.paths().forEach(path -> functions.add(new Ddl.Resource(Ddl.Resource.Type.JAR, path)));
    } else if (statement instanceof Statement.AddFiles add) {
      add.paths().forEach(path -> functions.add(new Ddl.Resource(Ddl.Resource.Type.FILE, path)));
    } else if (statement instanceof Statement.Reset reset) {
      settings.reset(reset.keys());
    } else if (statement instanceof Statement.DeleteResources delete) {
      functions.delete(delete.type(), delete.paths());
    } else if (statement instanceof Statement.ListResources list) {
      functions.added(list.type()).forEach(path -> printed.append(Printable.of(path)).append('\n'));
    } else if (statement instanceof Statement.ShowSetting show) {
      // The site's values stay out: they may be passwords.
      Map<String, String> values = new TreeMap<>(settings.own().values());
      if (show.variable() != null) {
        values.put(show.key(), show.variable());
      }
      for (String key : show.key().isEmpty() ? values.keySet() : List.of(show.key())) {
        printed
            .append(key)
            .append(values.containsKey(key) ? "=" + values.get(key) : " is undefined");
        printed.append('\n');
      }
    }
  }

  @Override
  public void close() {
    try (scratch) {
      tables.close();
    }
  }
}
