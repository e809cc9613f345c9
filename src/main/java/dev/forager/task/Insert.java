package dev.forager.task;

import dev.forager.plan.Target;
import dev.forager.table.TableHandle;
import dev.forager.table.hive.RejectsTable;
import java.io.Serializable;

/**
 * Where one output of a load goes.
 *
 * @param loadId the same for every retry of this insert
 * @param createsTable whether the commit creates the table, as for {@code CREATE TABLE AS}
 * @param ordered whether each task's rows come in order, and before those of the next task
 */
public record Insert(
    String loadId,
    TableHandle table,
    boolean createsTable,
    Target target,
    boolean ordered,
    String staging,
    RejectsTable rejects)
    implements Serializable {
  public Insert withLoadId(String other) {
    return new Insert(
        other, table, createsTable, target, ordered, staging, rejects.withLoadId(other));
  }
}
