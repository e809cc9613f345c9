package dev.forager.session;

import com.google.common.collect.ImmutableSet;
import dev.forager.catalog.Tables;
import dev.forager.ddl.Ddl;
import dev.forager.error.ForagerException;
import dev.forager.input.incremental.HeldFile;
import dev.forager.plan.Target;
import dev.forager.planner.Query;
import dev.forager.sql.TableReference;
import java.util.List;
import java.util.stream.Stream;

/** An incremental load has committed, but without some files. The script may go on. */
final class HeldBackException extends ForagerException {
  private static final long serialVersionUID = 1L;

  private final ImmutableSet<String> sources;

  HeldBackException(List<HeldFile> files) {
    super(HeldFile.summary(files));
    this.sources = files.stream().map(HeldFile::table).collect(ImmutableSet.toImmutableSet());
  }

  /** Whether the step could delete a file that was held back. */
  boolean forbids(Step step, Context context) {
    Stream<TableReference> emptied = Stream.empty();
    if (step instanceof Step.Selection selection) {
      emptied =
          selection.query().destinations().stream()
              .filter(destination -> destination.mode() == Target.Mode.OVERWRITE)
              .map(Query.Destination::table);
    } else if (step instanceof Step.Definition definition) {
      Ddl ddl = definition.ddl();
      if (ddl instanceof Ddl.DropDatabase drop) {
        return sources.stream().anyMatch(source -> source.startsWith(drop.name() + "."));
      } else if (ddl instanceof Ddl.LoadData load && load.overwrite()) {
        emptied = Stream.of(load.table());
      } else if (ddl instanceof Ddl.DropTable drop) {
        emptied = ifOwning(drop.table(), context);
      } else if (ddl instanceof Ddl.Truncate || ddl instanceof Ddl.DropPartitions) {
        emptied = ifOwning(((Ddl.TableChange) ddl).table(), context);
      }
    }
    return emptied.map(table -> context.resolve(table).toString()).anyMatch(sources::contains);
  }

  private static Stream<TableReference> ifOwning(TableReference table, Context context) {
    return context
        .catalog()
        .table(context.resolve(table))
        .filter(Tables::ownsFiles)
        .map(found -> table)
        .stream();
  }
}
