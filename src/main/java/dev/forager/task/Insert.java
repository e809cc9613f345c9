package dev.forager.task;

import dev.forager.plan.Target;
import dev.forager.table.hive.RejectsTable;
import java.io.Serializable;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/**
 * Where one output of a load goes.
 *
 * @param loadId the same for every retry of this insert
 * @param newTable the table that the commit creates, for {@code CREATE TABLE AS}
 */
public record Insert(
    String loadId, Target target, String staging, RejectsTable rejects, @Nullable Table newTable)
    implements Serializable {
  public Insert withLoadId(String other) {
    return new Insert(other, target, staging, new RejectsTable(rejects.table(), other), newTable);
  }
}
