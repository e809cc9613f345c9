package dev.forager.sql;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.forager.error.UsageException;
import dev.forager.plan.Setting;
import dev.forager.plan.ddl.Ddl;
import dev.forager.sql.ddl.Clauses;
import dev.forager.sql.ddl.DdlParser;
import dev.forager.sql.query.CallSyntax;
import dev.forager.sql.query.QueryReader;
import dev.forager.sql.syntax.HiveSyntax;
import dev.forager.sql.syntax.Statement;
import java.util.List;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** A script in which every statement is one that Forager supports. */
public final class Job {
  private final List<JobStatement> steps;

  private Job(List<JobStatement> steps) {
    this.steps = steps;
  }

  /** Refuses the first statement that is not supported, with its place. It runs nothing. */
  public static Job check(List<Statement> statements) {
    return new Job(statements.stream().map(Job::step).toList());
  }

  private static JobStatement step(Statement statement) {
    try {
      if (!(statement instanceof Statement.Parsed parsed)) {
        if (statement instanceof Statement.Set set) {
          Setting.checkSet(set.key(), set.value());
        }
        return new JobStatement.Command(statement);
      }
      if (parsed.tree().getType() == HiveParser.TOK_EXPLAIN) {
        return explanation(parsed);
      }
      Ddl ddl = DdlParser.parse(parsed.tree(), parsed.text()).orElse(null);
      if (ddl instanceof Ddl.ViewDefinition view) {
        QueryReader.read(view.query().tree());
      } else if (ddl != null) {
        Clauses.propertyNames(parsed.tree()).forEach(Setting::checkName);
      }
      Ddl.CreateTableAs create = ddl instanceof Ddl.CreateTableAs as ? as : null;
      if (ddl != null && create == null) {
        return new JobStatement.Definition(statement, ddl);
      }
      ASTNode query = create == null ? parsed.tree() : create.query();
      return new JobStatement.Selection(
          statement, QueryReader.read(query), CallSyntax.namesIn(query), create);
    } catch (UsageException e) {
      throw e.at(statement.position());
    }
  }

  private static JobStatement explanation(Statement.Parsed explain) {
    if (HiveSyntax.find(explain.tree(), HiveParser.KW_ANALYZE).isEmpty()
        && step(
                new Statement.Parsed(
                    explain.position(), explain.text(), HiveSyntax.child(explain.tree(), 0)))
            instanceof JobStatement.Selection selection) {
      return new JobStatement.Explanation(explain, selection);
    }
    throw new UsageException(
        "Cannot explain this: EXPLAIN takes a SELECT, an INSERT or a CREATE TABLE AS, and does not run it.");
  }

  /**
   * Refuses a script that is not set-up statements and then one query.
   *
   * @param verb {@code INSERT} or {@code SELECT}: what that query must be
   */
  public JobStatement.Selection checkOnePipeline(String verb) {
    String rule =
        "A template, a detached job or a transform is one pipeline: set-up statements, then one %s. "
            .formatted(verb);
    for (JobStatement step : steps) {
      if (step.makesTemporaryFiles()) {
        throw new UsageException(
            step.position(), rule + "A temporary table there must be EXTERNAL, with a LOCATION.");
      }
      if (step instanceof JobStatement.Selection query) {
        if (query.targets().isEmpty() == verb.equals("INSERT")
            || !step.equals(steps.get(steps.size() - 1))) {
          throw new UsageException(step.position(), rule + "This statement does not fit that.");
        }
        if (query.exportsLocally()) {
          throw new UsageException(
              step.position(),
              rule
                  + "It cannot write a LOCAL DIRECTORY, since nothing stays on this machine to fetch the files. Leave out LOCAL.");
        }
        return query;
      }
    }
    throw new UsageException(rule + "This script has none.");
  }

  public boolean loads() {
    return steps.stream()
        .anyMatch(
            step -> step instanceof JobStatement.Selection query && !query.targets().isEmpty());
  }

  /** Whether a query does more than pick columns, and so needs Hive's functions. */
  public boolean computes() {
    return steps.stream()
        .anyMatch(step ->
            step instanceof JobStatement.Selection selection
                && (!selection.calls().isEmpty()
                    || selection.query().selects().stream().anyMatch(s -> s.where() != null)));
  }

  public Job withoutLast() {
    return new Job(steps.subList(0, steps.size() - 1));
  }

  public List<JobStatement> steps() {
    return steps;
  }

  /** Changes with the statements and their variables, but not with comments between them. */
  public String fingerprint() {
    Hasher hasher = Hashing.sha256().newHasher();
    for (JobStatement step : steps) {
      String text = textOf(step.statement());
      hasher.putInt(text.length()).putUnencodedChars(text);
    }
    return hasher.hash().toString();
  }

  private static String textOf(Statement statement) {
    if (statement instanceof Statement.Parsed parsed) {
      return parsed.text();
    } else if (statement instanceof Statement.Set set) {
      return "SET " + set.key() + "=" + set.value();
    } else if (statement instanceof Statement.AddJars add) {
      return "ADD JAR " + add.paths();
    } else if (statement instanceof Statement.AddFiles add) {
      return "ADD FILE " + add.paths();
    } else if (statement instanceof Statement.Reset reset) {
      return "RESET " + reset.keys();
    } else if (statement instanceof Statement.DeleteResources delete) {
      return "DELETE " + delete.type() + " " + delete.paths();
    } else if (statement instanceof Statement.ListResources list) {
      return "LIST " + list.type();
    }
    return "SET " + ((Statement.ShowSetting) statement).key();
  }
}
