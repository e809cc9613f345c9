package dev.forager.exec.exchange;

import dev.forager.bytes.Buffer;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.Positions;
import dev.forager.exec.operator.Downstream;
import dev.forager.exec.spill.PackedRow;
import dev.forager.exec.spill.RowCursor;
import dev.forager.exec.spill.RowSorter;
import dev.forager.plan.stage.Packing;

/** Sends only a task's first rows in some order, for {@code ORDER BY} with {@code LIMIT}. */
public final class TopRowSender implements Downstream, AutoCloseable {
  /** Sorting fewer rows than this at a time would cost more than the bound that it finds saves. */
  private static final int FEWEST_SORTED = 2048;

  private final RowPacker packer;
  private final Outbox outbox;
  private final long limit;
  private final PackedRow bound = new PackedRow();
  private final Buffer boundBytes = new Buffer();
  private RowSorter kept;
  private RowSorter spare;
  private boolean hasBound;
  private long count;

  public TopRowSender(
      Packing packing, long limit, InputColumns input, Outbox outbox, TaskContext task) {
    this.outbox = outbox;
    this.limit = limit;
    packer = new RowPacker(packing, input, task.compiler());
    packer.carry(packing.carried(), input);
    kept = new RowSorter(task.memory().share(), limit);
    spare = new RowSorter(task.memory().share(), limit);
  }

  @Override
  public void accept(Positions rows) {
    packer.evaluate(rows);
    for (int i = 0; i < rows.size(); i++) {
      if (!hasBound || packer.key(rows.get(i)).compareKeys(bound) < 0) {
        kept.add(packer.pack(rows.get(i)));
        count++;
      }
    }
    if (count >= FEWEST_SORTED && count / 2 >= limit) {
      dropTheRest();
    }
  }

  private void dropTheRest() {
    RowCursor first = kept.sorted();
    for (PackedRow row = first.next(); row != null; row = first.next()) {
      spare.add(row);
      bound.copyKey(row, boundBytes);
    }
    RowSorter emptied = kept;
    emptied.clear();
    kept = spare;
    spare = emptied;
    count = limit;
    hasBound = true;
  }

  @Override
  public void end() {
    RowCursor first = kept.sorted();
    for (PackedRow row = first.next(); row != null; row = first.next()) {
      outbox.add(row);
    }
    outbox.flush();
  }

  @Override
  public boolean wantsRows() {
    return limit > 0;
  }

  @Override
  public void close() {
    kept.close();
    spare.close();
  }
}
