package dev.forager.session.driver;

import com.google.common.collect.Iterables;
import dev.forager.error.ForagerException;
import dev.forager.plan.TableName;
import dev.forager.plan.TableReference;
import dev.forager.plan.Target;
import dev.forager.plan.ddl.Ddl;
import dev.forager.session.state.SessionTables;
import dev.forager.sql.JobStatement;
import dev.forager.sql.query.Destination;
import dev.forager.table.WarehouseTable;
import dev.forager.task.InsertResult;
import dev.forager.task.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The sources in which a script's incremental loads have left lines, so that it keeps them. */
public final class UnloadedLines {
  private final SessionTables tables;
  private final Map<TableName, List<String>> sourcesByTarget = new HashMap<>();

  public UnloadedLines(SessionTables tables) {
    this.tables = tables;
  }

  /** Takes note of what a load from these sources has left. */
  void note(Outcome outcome, List<String> sources) {
    for (InsertResult insert : outcome.inserts()) {
      List<String> left = sourcesByTarget.computeIfAbsent(insert.table(), t -> new ArrayList<>());
      left.removeAll(sources);
      left.addAll(outcome.sourcesNotExhausted());
    }
  }

  /** Refuses a step that could delete such lines. */
  public void check(JobStatement step) {
    for (String source : Iterables.concat(sourcesByTarget.values())) {
      if (empties(step, source)) {
        throw new ForagerException(
            "Stopped here, since this could delete lines of %s that are waiting or were held back."
                .formatted(source));
      }
    }
  }

  private boolean empties(JobStatement step, String source) {
    Stream<TableReference> emptied = Stream.empty();
    if (step instanceof JobStatement.Selection selection) {
      emptied =
          selection.query().destinations().stream()
              .filter(destination -> destination.mode() == Target.Mode.OVERWRITE)
              .map(Destination::table);
    } else if (step instanceof JobStatement.Definition definition) {
      Ddl ddl = definition.ddl();
      if (ddl instanceof Ddl.DropDatabase drop) {
        return source.startsWith(drop.name() + ".");
      } else if (ddl instanceof Ddl.LoadData load && load.overwrite()) {
        emptied = Stream.of(load.table());
      } else if (ddl instanceof Ddl.DropTable drop) {
        emptied = Stream.of(drop.table()).filter(this::ownsFiles);
      } else if (ddl instanceof Ddl.RenameTable rename) {
        // Under its new name, the table would no longer be known to hold lines that wait.
        emptied = Stream.of(rename.table()).filter(this::ownsFiles);
      } else if (ddl instanceof Ddl.Truncate || ddl instanceof Ddl.DropPartitions) {
        emptied = Stream.of(((Ddl.TableChange) ddl).table()).filter(this::ownsFiles);
      }
    }
    return emptied.anyMatch(table -> tables.resolve(table).toString().equals(source));
  }

  private boolean ownsFiles(TableReference table) {
    return tables.find(tables.resolve(table)).filter(WarehouseTable::ownsFiles).isPresent();
  }
}
