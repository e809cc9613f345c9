package dev.forager.output;

import dev.forager.plan.Column;
import dev.forager.query.function.NestedTypes;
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
final class ValueGuard {
  private record Guarded(int index, Loss.Test test, String reason) {}

  private final List<Guarded> guarded = new ArrayList<>();
  private final int[] kept = new int[Vectors.BATCH_ROWS];

  ValueGuard(List<Column> columns, List<Loss> losses) {
    for (int i = 0; i < columns.size(); i++) {
      for (Loss loss : losses) {
        Loss.Test test = test(columns.get(i).typeInfo(), loss);
        if (test != null) {
          guarded.add(new Guarded(i, test, columns.get(i).name() + ": " + loss.reason()));
        }
      }
    }
  }

  /** The other rows. The result lasts until the next call. */
  Rows admit(Rows offered, RowFile.Refusals refusals) throws IOException {
    Rows rows = offered;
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
  private static Loss.@Nullable Test test(TypeInfo type, Loss loss) {
    List<Loss.Test> tests = new ArrayList<>();
    if (loss.types().test(type)) {
      tests.add(loss.test());
    }
    List<TypeInfo> parts = NestedTypes.parts(type);
    for (int i = 0; i < parts.size(); i++) {
      Loss.Test inner = test(parts.get(i), loss);
      if (inner != null) {
        tests.add(inPart(i, inner));
      }
    }
    return tests.stream()
        .reduce((a, b) -> (vector, slot) -> a.isLost(vector, slot) || b.isLost(vector, slot))
        .orElse(null);
  }

  private static Loss.Test inPart(int index, Loss.Test test) {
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

  private static boolean finds(Loss.Test test, ColumnVector vector, int position) {
    return !Vectors.isNull(vector, position) && test.isLost(vector, Vectors.slot(vector, position));
  }
}
