package dev.forager.exec.window;

import dev.forager.error.ForagerException;
import dev.forager.exec.exchange.Inbox;
import dev.forager.exec.exchange.TaskContext;
import dev.forager.exec.kernel.Cells;
import dev.forager.plan.Relation;
import dev.forager.plan.expression.AggregateCall;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.SortKey;
import dev.forager.plan.expression.WindowCall;
import dev.forager.vector.Vectors;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Makes the functions of one window. */
record WindowFunctions(Relation.Window window, WindowRows rows, Inbox inbox, TaskContext task) {
  WindowFunction of(WindowCall planned) {
    AggregateCall call = planned.call();
    rows.addReader();
    Operands arguments = operands(call.arguments());
    boolean isUsers = task.compiler().environment().functions().containsKey(call.function());
    return switch (isUsers ? "" : call.function()) {
      case "row_number" -> whole(row -> row.number - row.partitionStart + 1);
      case "rank" -> whole(row -> row.peersStart() - row.partitionStart + 1);
      case "dense_rank" -> whole(CurrentRow::denseRank);
      case "percent_rank" ->
          real(row -> (row.peersStart() - row.partitionStart) / Math.max(1.0, size(row) - 1.0));
      case "cume_dist" -> real(row -> (row.peersEnd() - row.partitionStart) / (double) size(row));
      case "ntile" -> tiles(Cells.whole(arguments.vectors()[0], 0));
      case "lag" -> neighbour(arguments, -1);
      case "lead" -> neighbour(arguments, 1);
      case "first_value" -> first(planned, arguments);
      case "last_value" -> last(planned, arguments);
      default ->
          new FrameAggregate(
              planned,
              arguments,
              call.filter().equals(Expression.Literal.TRUE)
                  ? null
                  : operands(List.of(call.filter())),
              edge(planned, FrameEdge.Side.START),
              edge(planned, FrameEdge.Side.END),
              window.input().columns(),
              task);
    };
  }

  private Operands operands(List<Expression> values) {
    return new Operands(values, rows, inbox, task.compiler());
  }

  private FrameEdge edge(WindowCall call, FrameEdge.Side side) {
    SortKey order = call.frame().measuresValues() ? window.order().get(0) : null;
    return new FrameEdge(
        call.frame(), side, order, operands(order == null ? List.of() : List.of(order.value())));
  }

  private static long size(CurrentRow row) {
    return row.partitionEnd - row.partitionStart;
  }

  private static WindowFunction whole(ToLongFunction<CurrentRow> value) {
    return (row, out, outRow) -> {
      long number = value.applyAsLong(row);
      if (number > Integer.MAX_VALUE) {
        throw new ForagerException(
            "Cannot number the rows of a window: there are more than an int holds. Add a PARTITION BY.");
      }
      Cells.setWhole(out, outRow, number);
    };
  }

  private static WindowFunction real(ToDoubleFunction<CurrentRow> value) {
    return (row, out, outRow) -> Cells.setReal(out, outRow, value.applyAsDouble(row));
  }

  /** The first tiles take one row more than the others. */
  private static WindowFunction tiles(long count) {
    return whole(row -> {
      long small = size(row) / count;
      long inLarge = size(row) % count * (small + 1);
      long before = row.number - row.partitionStart;
      return 1
          + (before < inLarge
              ? before / (small + 1)
              : size(row) % count + (before - inLarge) / small);
    });
  }

  /** The arguments are the value, the distance, and what stands for a row that is not there. */
  private static WindowFunction neighbour(Operands arguments, int direction) {
    long distance = direction * Cells.whole(arguments.vectors()[1], 0);
    return (row, out, outRow) -> {
      long other = row.number + distance;
      boolean exists = other >= row.partitionStart && other < row.partitionEnd;
      arguments.copy(exists ? 0 : 2, exists ? other : row.number, out, outRow);
    };
  }

  private WindowFunction first(WindowCall call, Operands arguments) {
    FrameEdge start = edge(call, FrameEdge.Side.START);
    FrameEdge end = edge(call, FrameEdge.Side.END);
    return new WindowFunction() {
      private long candidate;

      @Override
      public void compute(CurrentRow row, ColumnVector out, int outRow) {
        long limit = end.of(row);
        candidate = Math.max(candidate, start.of(row));
        while (call.skipsNulls() && candidate < limit && arguments.isNull(0, candidate)) {
          candidate++;
        }
        copyIf(candidate < limit, arguments, candidate, out, outRow);
      }
    };
  }

  private WindowFunction last(WindowCall call, Operands arguments) {
    FrameEdge start = edge(call, FrameEdge.Side.START);
    FrameEdge end = edge(call, FrameEdge.Side.END);
    return new WindowFunction() {
      private long seen;
      private long candidate = -1;

      @Override
      public void compute(CurrentRow row, ColumnVector out, int outRow) {
        long limit = end.of(row);
        seen =
            Math.max(
                seen,
                call.skipsNulls() ? row.partitionStart : Math.max(row.partitionStart, limit - 1));
        for (; seen < limit; seen++) {
          candidate = call.skipsNulls() && arguments.isNull(0, seen) ? candidate : seen;
        }
        copyIf(candidate >= start.of(row), arguments, candidate, out, outRow);
      }
    };
  }

  private static void copyIf(
      boolean exists, Operands arguments, long row, ColumnVector out, int outRow) {
    if (exists) {
      arguments.copy(0, row, out, outRow);
    } else {
      Vectors.setNull(out, outRow);
    }
  }
}
