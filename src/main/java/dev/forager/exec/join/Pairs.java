package dev.forager.exec.join;

import dev.forager.error.ForagerException;
import dev.forager.exec.exchange.Inbox;
import dev.forager.exec.exchange.TaskContext;
import dev.forager.exec.exchange.UnpackedRows;
import dev.forager.exec.kernel.Cells;
import dev.forager.exec.kernel.Frame;
import dev.forager.exec.kernel.Gather;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.Kernel;
import dev.forager.exec.kernel.Positions;
import dev.forager.exec.kernel.Slot;
import dev.forager.exec.operator.Flow;
import dev.forager.exec.operator.Slots;
import dev.forager.exec.spill.PackedRow;
import dev.forager.plan.Column;
import dev.forager.plan.Join;
import dev.forager.plan.expression.Expression;
import dev.forager.vector.Vectors;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;

/**
 * Makes a join's rows of the pairs whose keys are equal. An output row is the position of a left
 * row, beside an unpacked right one.
 */
final class Pairs {
  private static final long NO_PAIR = -1;

  private final Join.Kind kind;
  private final @Nullable Kernel residual;
  private final Runnable checkpoint;
  private final Slots rightSlots;
  private final UnpackedRows rightRows;
  private final Positions leftRows = new Positions();

  /** For each waiting row, the number of its right row among those of its key. */
  private final long[] ordinals = new long[Vectors.BATCH_ROWS];

  private final Positions candidates = new Positions();
  private final Positions passed = new Positions();
  private final Positions kept = new Positions();
  private final boolean[] matched = new boolean[Vectors.BATCH_ROWS];
  private final boolean[] settled = new boolean[Vectors.BATCH_ROWS];
  private final BitSet matchedRights = new BitSet();
  private final ColumnVector marks = Vectors.create(TypeInfoFactory.booleanTypeInfo);
  private final Flow output;

  Pairs(Join join, InputColumns left, Inbox right, TaskContext task) {
    kind = join.kind();
    checkpoint = task.checkpoint();
    Frame frame = new Frame();
    rightSlots = right.slots(frame);
    rightRows = new UnpackedRows(right.packing());
    InputColumns gathered = left.gathered(frame, leftRows);
    InputColumns both = gathered.followedBy(rightSlots.scope());
    residual =
        join.residuals().isEmpty()
            ? null
            : task.compiler().condition(Expression.and(join.residuals()), both);
    Slot mark = new Slot(TypeInfoFactory.booleanTypeInfo);
    mark.set(marks);
    List<Column> added = join.columns().subList(left.columns().size(), join.columns().size());
    output =
        new Flow(
            kind == Join.Kind.MARK
                ? gathered.followedBy(new InputColumns(frame, added, i -> mark))
                : both);
  }

  Flow output() {
    return output;
  }

  /** Whether an equal key is all that a match takes. */
  boolean keysDecide() {
    return residual == null;
  }

  /** Whether one right row of a key tells as much as all of them. */
  boolean needsOneRightRow() {
    return kind == Join.Kind.MARK && keysDecide();
  }

  /** Whether further pairs with this left row would change nothing. */
  boolean isDecided(int leftRow) {
    return kind == Join.Kind.MARK && matched[leftRow];
  }

  void add(int leftRow, PackedRow right, long ordinal) {
    if (needsOneRightRow()) {
      matched[leftRow] = true;
    } else {
      rightRows.add(right);
      wait(leftRow, ordinal);
    }
  }

  /** For a left row that has no candidate, so that it keeps its place among the others. */
  void addLeftAlone(int leftRow) {
    if (kind != Join.Kind.INNER && kind != Join.Kind.MARK) {
      settled[leftRow] = true;
      rightRows.addNulls();
      wait(leftRow, NO_PAIR);
    }
  }

  void addRightAlone(PackedRow right) {
    rightRows.add(right);
    wait(Gather.NOWHERE, NO_PAIR);
  }

  private void wait(int leftRow, long ordinal) {
    ordinals[leftRows.size()] = ordinal;
    leftRows.add(leftRow);
    if (rightRows.isFull()) {
      flush();
    }
  }

  /** Passes on all that is left to say of a batch of left rows, whose pairs have been added. */
  void finish(Positions rows) {
    flush();
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.get(i);
      if (kind == Join.Kind.MARK) {
        Cells.setTruth(marks, i, matched[row]);
        leftRows.add(row);
      } else if (!matched[row] && !settled[row]) {
        addLeftAlone(row);
      }
    }
    if (kind == Join.Kind.MARK) {
      kept.setFirst(rows.size());
      output.acceptBatch(kept);
      leftRows.clear();
    } else {
      flush();
    }
    Arrays.fill(matched, false);
    Arrays.fill(settled, false);
  }

  /** In a full join with a residual, the right rows that have had a match, by their ordinals. */
  BitSet takeMatchedRights() {
    flush();
    BitSet taken = (BitSet) matchedRights.clone();
    matchedRights.clear();
    return taken;
  }

  private void flush() {
    if (leftRows.isEmpty()) {
      return;
    }
    checkpoint.run();
    rightSlots.set(rightRows::vector);
    output.scope().frame().nextBatch();
    if (residual == null) {
      keepAll();
    } else {
      keepWhere(residual);
    }
    if (kind != Join.Kind.MARK) {
      output.accept(kept);
    }
    leftRows.clear();
    rightRows.clear();
  }

  private void keepAll() {
    for (int i = 0; i < leftRows.size(); i++) {
      if (ordinals[i] != NO_PAIR) {
        noteMatch(i);
      }
    }
    kept.setFirst(leftRows.size());
  }

  private void keepWhere(Kernel condition) {
    candidates.clear();
    for (int i = 0; i < leftRows.size(); i++) {
      if (ordinals[i] != NO_PAIR) {
        candidates.add(i);
      }
    }
    passed.clear();
    if (!candidates.isEmpty()) {
      passed.setWhere(condition, candidates);
    }
    kept.clear();
    for (int i = 0, next = 0; i < leftRows.size(); i++) {
      if (next < passed.size() && passed.get(next) == i) {
        next++;
        noteMatch(i);
        kept.add(i);
      } else if (ordinals[i] == NO_PAIR) {
        kept.add(i);
      }
    }
  }

  private void noteMatch(int pair) {
    int leftRow = leftRows.get(pair);
    if (kind == Join.Kind.SINGLE && matched[leftRow]) {
      throw new ForagerException(
          "Cannot use a subquery as one value: it gives more than one row. Aggregate its rows, or use IN.");
    }
    matched[leftRow] = true;
    if (kind == Join.Kind.FULL && residual != null) {
      matchedRights.set(Math.toIntExact(ordinals[pair]));
    }
  }
}
