package dev.forager.exec.kernel;

import dev.forager.vector.VectorCopy;
import dev.forager.vector.Vectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** A field of a struct, or the array of that field in an array of structs. */
public final class FieldAccess extends Computed {
  private final Kernel parent;
  private final int index;
  private final Positions present = new Positions();

  public FieldAccess(Frame frame, TypeInfo type, Kernel parent, int index) {
    super(frame, type);
    this.parent = parent;
    this.index = index;
  }

  @Override
  boolean inputsRepeat() {
    return parent.repeats();
  }

  @Override
  void compute(Positions rows, ColumnVector out) {
    ColumnVector values = parent.evaluate(rows);
    present.clear();
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.get(i);
      if (Vectors.isNull(values, row)) {
        Vectors.setNull(out, row);
      } else if (values instanceof ListColumnVector structs) {
        copyFields(structs, Vectors.slot(structs, row), (ListColumnVector) out, row);
      } else if (values.isRepeating) {
        copyField((StructColumnVector) values, row, out, row);
      } else {
        present.add(row);
      }
    }
    if (values instanceof StructColumnVector struct) {
      int[] positions = present.positions();
      VectorCopy.share(struct.fields[index], positions, out, positions, present.size());
    }
  }

  private void copyFields(ListColumnVector structs, int slot, ListColumnVector out, int row) {
    int first = Vectors.addElements(out, row, (int) structs.lengths[slot]);
    for (int i = 0; i < structs.lengths[slot]; i++) {
      int element = (int) structs.offsets[slot] + i;
      copyField((StructColumnVector) structs.child, element, out.child, first + i);
    }
  }

  private void copyField(StructColumnVector struct, int row, ColumnVector out, int outRow) {
    if (Vectors.isNull(struct, row)) {
      Vectors.setNull(out, outRow);
    } else {
      VectorCopy.share(struct.fields[index], Vectors.slot(struct, row), out, outRow);
    }
  }
}
