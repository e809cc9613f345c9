package dev.forager.query.step;

import dev.forager.plan.Column;
import dev.forager.query.kernel.Rows;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Where the batches of a source enter the query. */
public final class ScanStep {
  private final Slots slots;
  private final Rows rows = new Rows();
  final Flow output;

  ScanStep(List<Column> columns) {
    slots = new Slots(columns, index -> {});
    output = new Flow(slots.scope());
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
