package dev.forager.exec.operator.join;

import dev.forager.exec.call.TypeKind;
import dev.forager.exec.expression.ExpressionCompiler;
import dev.forager.exec.kernel.Application;
import dev.forager.exec.kernel.Cells;
import dev.forager.exec.kernel.Frame;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.Kernel;
import dev.forager.exec.kernel.Positions;
import dev.forager.exec.kernel.RowFunction;
import dev.forager.plan.Relation;
import dev.forager.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** The kernels of a join's keys, with both sides in the type in which they are compared. */
record JoinKeys(Side left, Side lookup) {
  /** A row with NULL in a {@code required} key matches nothing. */
  record Side(List<Kernel> all, List<Kernel> required) {
    private Side() {
      this(new ArrayList<>(), new ArrayList<>());
    }

    ColumnVector[] evaluate(Positions rows) {
      return Kernel.evaluateAll(all, rows);
    }

    /** Sets {@code matchable} to the rows that have every required key. */
    void keepMatchable(Positions rows, Positions matchable) {
      matchable.set(rows.positions(), 0, rows.size());
      for (Kernel key : required) {
        ColumnVector values = key.evaluate(rows);
        int count = matchable.size();
        matchable.clear();
        for (int i = 0; i < count; i++) {
          if (!Vectors.isNull(values, matchable.get(i))) {
            matchable.add(matchable.get(i));
          }
        }
      }
    }

    private void add(Relation.Join.Key key, Frame frame, Kernel value) {
      TypeKind kind = TypeKind.of(value.type());
      Kernel kernel =
          kind == TypeKind.DOUBLE || kind == TypeKind.FLOAT ? withOneZero(frame, value) : value;
      all.add(kernel);
      if (!key.matchesNull()) {
        required.add(kernel);
      }
    }
  }

  static JoinKeys of(
      Relation.Join join, InputColumns left, InputColumns lookup, ExpressionCompiler compiler) {
    if (join.keys().isEmpty()) {
      throw new IllegalArgumentException("A join must pass the optimizer, which chooses its keys");
    }
    InputColumns shifted = InputColumns.unknown(lookup.frame(), left.columns()).followedBy(lookup);
    JoinKeys keys = new JoinKeys(new Side(), new Side());
    for (Relation.Join.Key key : join.keys()) {
      Kernel leftKey = compiler.compile(key.left(), left);
      Kernel lookupKey = compiler.compile(key.lookup(), shifted);
      TypeInfo type = compiler.comparisonType(leftKey.type(), lookupKey.type());
      keys.left.add(key, left.frame(), compiler.cast(left.frame(), leftKey, type));
      keys.lookup.add(key, lookup.frame(), compiler.cast(lookup.frame(), lookupKey, type));
    }
    return keys;
  }

  /** 0.0 equals -0.0, but keys are compared by their bits. */
  private static Kernel withOneZero(Frame frame, Kernel real) {
    RowFunction plusZero =
        (arguments, row, out) -> {
          Cells.setReal(out, row, Cells.real(arguments[0], row) + 0.0);
          return true;
        };
    return new Application(
        frame, real.type(), "a join key", plusZero, List.of(real), Application.Purity.PURE);
  }
}
