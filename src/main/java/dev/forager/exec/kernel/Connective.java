package dev.forager.exec.kernel;

import dev.forager.vector.Vectors;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** AND or OR, in three-valued logic. An operand sees only the rows that are still undecided. */
public final class Connective extends Computed {
  public enum Kind {
    AND,
    OR
  }

  private final Kind kind;
  private final List<Kernel> operands;
  private final Positions open = new Positions();

  public Connective(Frame frame, Kind kind, List<Kernel> operands) {
    super(frame, TypeInfoFactory.booleanTypeInfo);
    this.kind = kind;
    this.operands = operands;
  }

  public Kind kind() {
    return kind;
  }

  public List<Kernel> operands() {
    return operands;
  }

  @Override
  boolean inputsRepeat() {
    return allRepeat(operands);
  }

  @Override
  void compute(Positions rows, ColumnVector out) {
    boolean decisive = kind == Kind.OR;
    open.set(rows.positions(), 0, rows.size());
    for (Kernel operand : operands) {
      ColumnVector truth = operand.evaluate(open);
      int count = open.size();
      open.clear();
      for (int i = 0; i < count; i++) {
        int row = open.get(i);
        if (Vectors.isNull(truth, row)) {
          Vectors.setNull(out, row);
          open.add(row);
        } else if ((Cells.whole(truth, row) != 0) == decisive) {
          out.isNull[row] = false;
          Cells.setTruth(out, row, decisive);
        } else {
          open.add(row);
        }
      }
    }
    for (int i = 0; i < open.size(); i++) {
      Cells.setTruth(out, open.get(i), !decisive);
    }
  }
}
