package dev.forager.session;

import dev.forager.beam.LoadRunner;
import dev.forager.error.UsageException;
import dev.forager.exec.udf.Functions;
import dev.forager.plan.Setting;
import dev.forager.plan.ddl.Ddl;
import dev.forager.sql.syntax.Statement;
import dev.forager.table.hive.Commits;
import dev.forager.table.hive.ddl.PartitionSpecs;
import dev.forager.task.UserCode;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Runs jobs against one metastore. Closing it drops its temporary tables. */
public final class Session implements AutoCloseable {
  private final Context context;
  private final Preview preview;
  private final Selections selections;
  private final LoadRunner runner;
  private final OutputStream out;
  private final boolean detached;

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
    this.context = new Context(options, listener);
    this.preview = new Preview(context);
    this.selections = new Selections(context, runner, preview, out);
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
    if (job.loads() && !context.options().preview()) {
      Background.warmUp("beam", runner::warmUp);
    }
    runSteps(job);
  }

  /** Runs the job's set-up statements, and plans the {@code SELECT} that ends it. */
  public PlannedRead planRead(Job job) {
    JobStatement.Selection select = job.checkOnePipeline("SELECT");
    runSteps(job.withoutLast());
    return selections.planRead(select);
  }

  /** Call it before the job that inserts them. */
  public void offer(GivenRows rows) {
    context.offer(rows);
  }

  private void runSteps(Job job) {
    if (job.computes()) {
      Background.warmUp("functions", Functions::warmUp);
    }
    context.checkDatabase();
    String runId = context.options().preview() ? null : context.options().runId();
    Retry retry = runId == null ? null : new Retry(context, runId, job, this::run, detached);
    StatementException held = null;
    for (int number = 0; number < job.steps().size(); number++) {
      JobStatement step = job.steps().get(number);
      try {
        context.unloadedLines().check(step);
        context.stopIfAsked();
        if (retry == null) {
          run(step, Commits.newLoadId());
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
    context.askToStop();
  }

  private void run(JobStatement step, String loadId) {
    step.forEachPartitionClause(
        (table, spec) ->
            PartitionSpecs.checkSpelling(context.catalog(), spec, context.resolve(table)));
    if (step instanceof JobStatement.Selection selection) {
      selections.run(selection, loadId);
      return;
    }
    UserCode.with(
        context.jars(),
        () -> {
          StringBuilder printed = new StringBuilder();
          if (step instanceof JobStatement.Definition definition) {
            define(definition.ddl(), loadId, printed);
          } else {
            command(step.statement(), printed);
          }
          out.write(printed.toString().getBytes(StandardCharsets.UTF_8));
          out.flush();
          return true;
        });
  }

  private void define(Ddl ddl, String loadId, StringBuilder printed) {
    if (ddl instanceof Ddl.CreateTemporaryFunction create) {
      create.resources().forEach(resource -> context.add(resource.type(), resource.path()));
      context.defineFunction(create.name(), create.className());
    } else if (ddl instanceof Ddl.DropTemporaryFunction drop) {
      context.dropFunction(drop.name());
    } else {
      context.ddl(printed).run(ddl, loadId).forEach(context.listener()::note);
    }
    if (ddl instanceof Ddl.Use use) {
      context.use(use.database());
    } else if (ddl instanceof Ddl.DropTable drop) {
      preview.forget(context.resolve(drop.table()));
    } else if (ddl instanceof Ddl.Truncate truncate) {
      preview.forget(context.resolve(truncate.table()));
    }
  }

  private void command(Statement statement, StringBuilder printed) {
    if (statement instanceof Statement.Set set) {
      context.set(set.key(), set.value());
    } else if (statement instanceof Statement.AddJars add) {
      add.paths().forEach(path -> context.add(Ddl.Resource.Type.JAR, path));
    } else if (statement instanceof Statement.AddFiles add) {
      add.paths().forEach(path -> context.add(Ddl.Resource.Type.FILE, path));
    } else if (statement instanceof Statement.ShowSetting show) {
      // The site's values stay out: they may be passwords.
      Map<String, String> values = new TreeMap<>(context.ownSettings().values());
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
    context.close();
  }
}
