package dev.forager.exec.operator;

import dev.forager.exec.kernel.Frame;
import dev.forager.exec.kernel.Positions;
import dev.forager.plan.Column;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Where the batches of a source enter the query. */
public final class ScanOperator {
  private final Slots slots;
  private final Positions rows = new Positions();
  private final Flow output;

  public ScanOperator(List<Column> columns) {
    slots = new Slots(new Frame(), columns, index -> {});
    output = new Flow(slots.scope());
  }

  public Flow output() {
    return output;
  }

  public Set<Integer> columnsRead() {
    return Set.copyOf(slots.used());
  }

  public void accept(VectorizedRowBatch batch) {
    slots.set(index -> batch.cols[index]);
    if (batch.selectedInUse) {
      rows.set(batch.selected, 0, batch.size);
    } else {
      rows.setFirst(batch.size);
    }
    output.acceptBatch(rows);
  }
}
