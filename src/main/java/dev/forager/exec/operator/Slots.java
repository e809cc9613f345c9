package dev.forager.exec.operator;

import dev.forager.exec.kernel.Frame;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.Slot;
import dev.forager.plan.Column;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Columns in a frame whose vectors come from elsewhere, and a record of which are used. */
public final class Slots {
  private final Map<Integer, Slot> used = new TreeMap<>();
  private final InputColumns scope;

  /** {@code onUse} hears of each column that is used, while the operators are being built. */
  public Slots(Frame frame, List<Column> columns, IntConsumer onUse) {
    scope =
        new InputColumns(
            frame,
            columns,
            index -> {
              onUse.accept(index);
              Slot slot = new Slot(columns.get(index).typeInfo());
              used.put(index, slot);
              return slot;
            });
  }

  public InputColumns scope() {
    return scope;
  }

  public Set<Integer> used() {
    return used.keySet();
  }

  public void set(IntFunction<ColumnVector> vectors) {
    used.forEach((index, slot) -> slot.set(vectors.apply(index)));
  }
}
