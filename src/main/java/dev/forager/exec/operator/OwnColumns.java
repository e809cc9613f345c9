package dev.forager.exec.operator;

import dev.forager.exec.kernel.Frame;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.Slot;
import dev.forager.plan.Column;
import dev.forager.vector.Vectors;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Columns in a new frame, whose vectors an operator fills itself. */
public record OwnColumns(InputColumns scope, List<ColumnVector> vectors) {
  public static OwnColumns of(List<Column> columns) {
    List<ColumnVector> vectors = List.of(Vectors.batch(columns).cols);
    InputColumns scope =
        new InputColumns(
            new Frame(),
            columns,
            index -> {
              Slot slot = new Slot(columns.get(index).typeInfo());
              slot.set(vectors.get(index));
              return slot;
            });
    return new OwnColumns(scope, vectors);
  }

  public void reset() {
    vectors.forEach(ColumnVector::reset);
  }
}
