package dev.forager.sink.file;

import dev.forager.exec.builtin.NestedTypes;
import dev.forager.plan.Column;
import dev.forager.vector.RowSelection;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/** Refuses the rows with a value, at any depth, that a format would read back as another. */
public final class ValueGuard {
  private record Guarded(int index, LossyValue.Test test, String reason) {}

  private final List<Guarded> guarded = new ArrayList<>();
  private final int[] kept = new int[Vectors.BATCH_ROWS];

  public ValueGuard(List<Column> columns, List<LossyValue> losses) {
    for (int i = 0; i < columns.size(); i++) {
      for (LossyValue loss : losses) {
        LossyValue.Test test = test(columns.get(i).typeInfo(), loss);
        if (test != null) {
          guarded.add(new Guarded(i, test, columns.get(i).name() + ": " + loss.reason()));
        }
      }
    }
  }

  /** The other rows. The result lasts until the next call. */
  public RowSelection admit(RowSelection offered, RowFile.RefusedRows refusals) throws IOException {
    RowSelection rows = offered;
    for (Guarded column : guarded) {
      int count = 0;
      for (int i = 0; i < rows.count(); i++) {
        int position = rows.position(i);
        if (finds(column.test(), rows.column(column.index()), position)) {
          refusals.add(rows, position, column.reason());
        } else {
          kept[count++] = position;
        }
      }
      rows = count == rows.count() ? rows : rows.select(kept, count);
    }
    return rows;
  }

  /** Null if no value of the type can suffer the loss. */
  private static LossyValue.@Nullable Test test(TypeInfo type, LossyValue loss) {
    List<LossyValue.Test> tests = new ArrayList<>();
    if (loss.types().test(type)) {
      tests.add(loss.test());
    }
    List<TypeInfo> parts = NestedTypes.parts(type);
    for (int i = 0; i < parts.size(); i++) {
      LossyValue.Test inner = test(parts.get(i), loss);
      if (inner != null) {
        tests.add(inPart(i, inner));
      }
    }
    return tests.stream()
        .reduce((a, b) -> (vector, slot) -> a.isLost(vector, slot) || b.isLost(vector, slot))
        .orElse(null);
  }

  private static LossyValue.Test inPart(int index, LossyValue.Test test) {
    return (vector, slot) -> {
      if (vector instanceof StructColumnVector struct) {
        return finds(test, struct.fields[index], slot);
      }
      MultiValuedColumnVector many = (MultiValuedColumnVector) vector;
      ColumnVector part =
          many instanceof MapColumnVector map
              ? (index == 0 ? map.keys : map.values)
              : ((ListColumnVector) many).child;
      int first = (int) many.offsets[slot];
      for (int i = first; i < first + many.lengths[slot]; i++) {
        if (finds(test, part, i)) {
          return true;
        }
      }
      return false;
    };
  }

  private static boolean finds(LossyValue.Test test, ColumnVector vector, int position) {
    return !Vectors.isNull(vector, position) && test.isLost(vector, Vectors.slot(vector, position));
  }
}
