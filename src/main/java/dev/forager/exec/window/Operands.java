package dev.forager.exec.window;

import dev.forager.exec.exchange.Inbox;
import dev.forager.exec.expression.ExpressionCompiler;
import dev.forager.plan.expression.Expression;
import dev.forager.vector.VectorCopy;
import dev.forager.vector.Vectors;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Some values of a window's rows, each of which is a column or a constant. */
final class Operands {
  private final WindowRows rows;
  private final int[] columns;
  private final ColumnVector[] vectors;
  private WindowRows.@Nullable Page page;

  Operands(List<Expression> values, WindowRows rows, Inbox inbox, ExpressionCompiler compiler) {
    this.rows = rows;
    columns = new int[values.size()];
    vectors = new ColumnVector[values.size()];
    for (int i = 0; i < columns.length; i++) {
      if (values.get(i) instanceof Expression.Input column) {
        columns[i] = column.index();
        inbox.noteRead(column.index());
      } else {
        columns[i] = -1;
        vectors[i] = compiler.constant(values.get(i));
      }
    }
  }

  /** Turns the {@link #vectors} to a row's page, and gives its position there. */
  int seek(long row) {
    WindowRows.Page found = rows.pageOf(row);
    if (!found.equals(page)) {
      page = found;
      for (int i = 0; i < columns.length; i++) {
        if (columns[i] >= 0) {
          vectors[i] = found.rows.vector(columns[i]);
        }
      }
    }
    return found.position(row);
  }

  ColumnVector[] vectors() {
    return vectors;
  }

  boolean isNull(int operand, long row) {
    int position = seek(row);
    return Vectors.isNull(vectors[operand], position);
  }

  void copy(int operand, long row, ColumnVector out, int outRow) {
    int position = seek(row);
    VectorCopy.row(vectors[operand], position, out, outRow);
  }
}
