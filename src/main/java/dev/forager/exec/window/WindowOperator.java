package dev.forager.exec.window;

import dev.forager.bytes.Buffer;
import dev.forager.exec.exchange.Inbox;
import dev.forager.exec.exchange.Receiver;
import dev.forager.exec.exchange.TaskContext;
import dev.forager.exec.exchange.UnpackedRows;
import dev.forager.exec.kernel.Frame;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.Positions;
import dev.forager.exec.kernel.Slot;
import dev.forager.exec.operator.Flow;
import dev.forager.exec.operator.Slots;
import dev.forager.exec.spill.PackedRow;
import dev.forager.exec.spill.RowCursor;
import dev.forager.plan.Column;
import dev.forager.plan.Relation;
import dev.forager.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/**
 * Gives each row of a window's partitions, followed by the values of the functions that are read.
 */
public final class WindowOperator implements Receiver, AutoCloseable {
  /** Small partitions are taken together. Most such sets then still fit in one page. */
  private static final int ROWS_TOGETHER = Vectors.BATCH_ROWS * 7 / 8;

  private record RunningFunction(WindowFunction function, ColumnVector results) {}

  private final WindowRows rows;
  private final CurrentRow current;
  private final Slots slots;
  private final List<RunningFunction> functions = new ArrayList<>();
  private final long[] partitionEnds = new long[ROWS_TOGETHER + 1];
  private final PackedRow partition = new PackedRow();
  private final Buffer partitionBytes = new Buffer();
  private final Positions all = new Positions();
  private final Flow output;
  private int partitions;

  public WindowOperator(Relation.Window window, Inbox inbox, TaskContext task) {
    rows = new WindowRows(inbox.packing(), task.memory().share());
    current = new CurrentRow(rows);
    Frame frame = new Frame();
    slots = inbox.slots(frame);
    WindowFunctions maker = new WindowFunctions(window, rows, inbox, task);
    List<Column> added =
        window.columns().subList(window.input().columns().size(), window.columns().size());
    InputColumns results =
        new InputColumns(
            frame,
            added,
            index -> {
              Slot slot = new Slot(added.get(index).typeInfo());
              ColumnVector vector = Vectors.create(slot.type());
              slot.set(vector);
              functions.add(new RunningFunction(maker.of(window.calls().get(index)), vector));
              return slot;
            });
    output = new Flow(slots.scope().followedBy(results));
  }

  @Override
  public Flow output() {
    return output;
  }

  @Override
  public void receive(List<RowCursor> sorted) {
    RowCursor cursor = sorted.get(0);
    for (PackedRow row = cursor.next(); row != null; ) {
      partition.copyKey(row, partitionBytes);
      do {
        rows.add(row);
        row = cursor.next();
      } while (row != null && row.hasGroupOf(partition));
      partitionEnds[partitions++] = rows.end();
      if (rows.end() - rows.first() >= ROWS_TOGETHER && !passOn()) {
        return;
      }
    }
    passOn();
  }

  private boolean passOn() {
    int next = 0;
    current.number = rows.first();
    while (current.number < rows.end() && output.wantsRows()) {
      UnpackedRows page = rows.pin(current.number).rows;
      functions.forEach(each -> each.results.reset());
      for (int i = 0; i < page.size(); i++, current.number++) {
        if (current.number >= current.partitionEnd) {
          current.startPartition(current.number, partitionEnds[next++]);
        }
        for (RunningFunction each : functions) {
          each.function.compute(current, each.results, i);
        }
      }
      slots.set(page::vector);
      all.setFirst(page.size());
      output.acceptBatch(all);
    }
    rows.clear();
    partitions = 0;
    return output.wantsRows();
  }

  @Override
  public void close() {
    functions.forEach(each -> each.function.close());
    rows.close();
  }
}
