package dev.forager.session;

import com.google.common.collect.Iterables;
import dev.forager.catalog.Tables;
import dev.forager.error.ForagerException;
import dev.forager.plan.TableName;
import dev.forager.plan.TableReference;
import dev.forager.plan.Target;
import dev.forager.plan.ddl.Ddl;
import dev.forager.sql.analyzer.Query;
import dev.forager.task.InsertResult;
import dev.forager.task.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The sources in which a script's incremental loads have left lines, so that it keeps them. */
final class UnloadedLines {
  private final Context context;
  private final Map<TableName, List<String>> sourcesByTarget = new HashMap<>();

  UnloadedLines(Context context) {
    this.context = context;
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
  void check(JobStatement step) {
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
              .map(Query.Destination::table);
    } else if (step instanceof JobStatement.Definition definition) {
      Ddl ddl = definition.ddl();
      if (ddl instanceof Ddl.DropDatabase drop) {
        return source.startsWith(drop.name() + ".");
      } else if (ddl instanceof Ddl.LoadData load && load.overwrite()) {
        emptied = Stream.of(load.table());
      } else if (ddl instanceof Ddl.DropTable drop) {
        emptied = Stream.of(drop.table()).filter(this::ownsFiles);
      } else if (ddl instanceof Ddl.Truncate || ddl instanceof Ddl.DropPartitions) {
        emptied = Stream.of(((Ddl.TableChange) ddl).table()).filter(this::ownsFiles);
      }
    }
    return emptied.anyMatch(table -> context.resolve(table).toString().equals(source));
  }

  private boolean ownsFiles(TableReference table) {
    return context.catalog().table(context.resolve(table)).filter(Tables::ownsFiles).isPresent();
  }
}
