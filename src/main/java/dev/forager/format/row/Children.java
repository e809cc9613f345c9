package dev.forager.format.row;

import dev.forager.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.jspecify.annotations.Nullable;

/** Adds elements to arrays and maps, and takes back those of a rejected line. */
public final class Children {
  private final MultiValuedColumnVector[] collections;
  private final int[] marks;

  /** Watches every array and map in these columns, at any depth. */
  public Children(List<RowLayout.ColumnSlot> columns) {
    List<MultiValuedColumnVector> found = new ArrayList<>();
    columns.forEach(column -> collect(column.vector(), found));
    collections = found.toArray(new MultiValuedColumnVector[0]);
    marks = new int[collections.length];
  }

  private static void collect(@Nullable ColumnVector vector, List<MultiValuedColumnVector> found) {
    if (vector instanceof ListColumnVector list) {
      found.add(list);
      collect(list.child, found);
    } else if (vector instanceof MapColumnVector map) {
      found.add(map);
      collect(map.values, found);
    } else if (vector instanceof StructColumnVector struct) {
      for (ColumnVector field : struct.fields) {
        collect(field, found);
      }
    }
  }

  /** Notes the state before a line. */
  public void mark() {
    for (int i = 0; i < marks.length; i++) {
      marks[i] = collections[i].childCount;
    }
  }

  /** Drops the elements added since {@link #mark}. */
  public void rollBack() {
    for (int i = 0; i < marks.length; i++) {
      collections[i].childCount = marks[i];
    }
  }

  /** Makes the row an empty array or map, to which elements are then added. */
  public static void begin(MultiValuedColumnVector collection, int row) {
    collection.isNull[row] = false;
    collection.offsets[row] = collection.childCount;
    collection.lengths[row] = 0;
  }

  /** Adds an element to the row that was begun last, and gives its index in the child vector. */
  public static int add(ListColumnVector list, int row) {
    Vectors.reserve(list.child, list.childCount + 1);
    list.lengths[row]++;
    return list.childCount++;
  }
}
