package dev.forager.exec.exchange;

import dev.forager.exec.kernel.Frame;
import dev.forager.exec.kernel.Positions;
import dev.forager.exec.operator.Flow;
import dev.forager.exec.operator.Slots;
import dev.forager.exec.spill.PackedRow;
import dev.forager.exec.spill.RowCursor;
import java.util.List;

/** Passes on an exchange's rows in their order. */
public final class RowReceiver implements Receiver {
  private final Slots slots;
  private final UnpackedRows rows;
  private final Positions all = new Positions();
  private final Flow output;

  public RowReceiver(Inbox inbox) {
    slots = inbox.slots(new Frame());
    rows = new UnpackedRows(inbox.packing());
    output = new Flow(slots.scope());
  }

  @Override
  public Flow output() {
    return output;
  }

  @Override
  public void receive(List<RowCursor> sorted) {
    RowCursor cursor = sorted.get(0);
    for (PackedRow row = cursor.next(); row != null; row = cursor.next()) {
      rows.add(row);
      if (rows.isFull() && !passOn()) {
        return;
      }
    }
    passOn();
  }

  private boolean passOn() {
    slots.set(rows::vector);
    all.setFirst(rows.size());
    output.acceptBatch(all);
    rows.clear();
    return output.wantsRows();
  }
}
