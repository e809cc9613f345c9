package dev.forager.session.retry;

import dev.forager.plan.TableName;
import dev.forager.plan.TableReference;
import dev.forager.plan.ddl.Ddl;
import dev.forager.plan.ddl.TableDefinition;
import dev.forager.session.driver.PlannedInsert;
import dev.forager.session.state.SessionTables;
import dev.forager.sql.JobStatement;
import dev.forager.table.Committed;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a run's earlier tries have left in stored tables. */
record EarlierTries(SessionTables tables, RunLog log, List<JobStatement> steps) {
  /** Empty also if the table has been dropped since. */
  Optional<Committed> committed(TableName table, String loadId) {
    return tables.find(table).flatMap(found -> found.receipt(loadId));
  }

  /** Whether, from this step on, they have at most made tables and filled scratch ones. */
  boolean changedNothingFrom(int first) {
    Set<TableName> scratch = new HashSet<>();
    for (int number = first; number < steps.size(); number++) {
      JobStatement step = steps.get(number);
      created(step)
          .filter(table -> step.makesTemporaryFiles() && table.location() == null)
          .ifPresent(table -> scratch.add(tables.resolve(table.name())));
      if (step instanceof JobStatement.Selection selection) {
        if (loadedOtherThan(scratch, selection.targets(), number)) {
          return false;
        }
      } else if (step instanceof JobStatement.Definition definition
          && !isHarmless(definition.ddl())
          && (log.started(number) || log.finished(number))) {
        return false;
      }
    }
    return true;
  }

  /** The step at which a try stopped may have committed some or all of its loads. */
  private boolean loadedOtherThan(
      Set<TableName> scratch, List<TableReference> targets, int number) {
    for (int i = 0; i < targets.size(); i++) {
      TableName table = tables.resolve(targets.get(i));
      String loadId = PlannedInsert.loadId(log.loadId(number), i);
      if (!scratch.contains(table)
          && (log.finished(number)
              || (log.finished(number - 1) && committed(table, loadId).isPresent()))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isHarmless(Ddl ddl) {
    return ddl instanceof Ddl.CreateTable
        || ddl instanceof Ddl.Transient
        || ddl instanceof Ddl.CreateView
        || ddl instanceof Ddl.Inquiry;
  }

  private static Optional<TableDefinition> created(JobStatement step) {
    if (step instanceof JobStatement.Selection selection) {
      return Optional.ofNullable(selection.create()).map(Ddl.CreateTableAs::definition);
    }
    return step instanceof JobStatement.Definition definition
            && definition.ddl() instanceof Ddl.CreateTable create
        ? Optional.of(create.definition())
        : Optional.empty();
  }
}
