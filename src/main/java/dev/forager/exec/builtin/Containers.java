package dev.forager.exec.builtin;

import dev.forager.exec.builtin.text.Texts;
import dev.forager.exec.call.KernelCall;
import dev.forager.exec.call.NullAware;
import dev.forager.exec.call.TypeKind;
import dev.forager.exec.kernel.Cells;
import dev.forager.exec.kernel.RowFunction;
import dev.forager.vector.VectorCopy;
import dev.forager.vector.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.jspecify.annotations.Nullable;

/** The elements and sizes of arrays and maps. */
final class Containers {
  private Containers() {}

  static @Nullable RowFunction element(KernelCall call) {
    if (call.type(0) instanceof ListTypeInfo && call.kind(1) == TypeKind.WHOLE) {
      return Containers::arrayElement;
    }
    return call.type(0) instanceof MapTypeInfo map
            && TypeKind.of(map.getMapKeyTypeInfo()) == TypeKind.STRING
            && call.kind(1) == TypeKind.STRING
        ? Containers::mapValue
        : null;
  }

  static @Nullable NullAware size(KernelCall call) {
    if (!call.takes(TypeKind.NESTED)) {
      return null;
    }
    return (arguments, row, out) -> {
      MultiValuedColumnVector values = (MultiValuedColumnVector) arguments[0];
      long size = Vectors.isNull(values, row) ? -1 : values.lengths[Vectors.slot(values, row)];
      Cells.setWhole(out, row, size);
      return true;
    };
  }

  private static boolean arrayElement(ColumnVector[] arguments, int row, ColumnVector out) {
    ListColumnVector list = (ListColumnVector) arguments[0];
    int slot = Vectors.slot(list, row);
    long index = Cells.whole(arguments[1], row);
    if (index < 0 || index >= list.lengths[slot]) {
      Vectors.setNull(out, row);
    } else {
      VectorCopy.share(list.child, (int) (list.offsets[slot] + index), out, row);
    }
    return true;
  }

  /** If a key occurs twice, the last counts, as it does when the map is printed. */
  private static boolean mapValue(ColumnVector[] arguments, int row, ColumnVector out) {
    MapColumnVector map = (MapColumnVector) arguments[0];
    int slot = Vectors.slot(map, row);
    int first = (int) map.offsets[slot];
    for (int entry = first + (int) map.lengths[slot] - 1; entry >= first; entry--) {
      if (!Vectors.isNull(map.keys, entry)
          && Texts.compare(map.keys, entry, arguments[1], row) == 0) {
        VectorCopy.share(map.values, entry, out, row);
        return true;
      }
    }
    Vectors.setNull(out, row);
    return true;
  }
}
