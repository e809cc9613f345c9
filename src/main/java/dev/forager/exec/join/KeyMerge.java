package dev.forager.exec.join;

import static java.util.Objects.requireNonNull;

import dev.forager.bytes.Buffer;
import dev.forager.exec.exchange.UnpackedRows;
import dev.forager.exec.kernel.Positions;
import dev.forager.exec.operator.Slots;
import dev.forager.exec.spill.PackedRow;
import dev.forager.exec.spill.PagedRows;
import dev.forager.exec.spill.RowCursor;
import dev.forager.plan.Join;
import dev.forager.plan.stage.Packing;
import java.util.BitSet;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the rows of two sides that are sorted by their keys. The right rows of one key may spill.
 */
final class KeyMerge implements AutoCloseable {
  private final Pairs pairs;
  private final boolean keepsLeft;
  private final boolean keepsRight;
  private final Slots leftSlots;
  private final UnpackedRows leftRows;
  private final Positions all = new Positions();
  private final PagedRows group;
  private final PackedRow key = new PackedRow();
  private final Buffer keyBytes = new Buffer();

  /** {@code leftSlots} are the left columns that {@code pairs} reads. */
  KeyMerge(Join join, Pairs pairs, Packing left, Slots leftSlots, LongSupplier memory) {
    this.pairs = pairs;
    this.leftSlots = leftSlots;
    keepsLeft = join.kind() != Join.Kind.INNER;
    keepsRight = join.kind() == Join.Kind.FULL;
    leftRows = new UnpackedRows(left);
    group = new PagedRows(memory);
  }

  void run(RowCursor lefts, RowCursor rights) {
    leftSlots.set(leftRows::vector);
    PackedRow left = lefts.next();
    PackedRow right = rights.next();
    while ((left != null || (keepsRight && right != null)) && (right != null || keepsLeft)) {
      int order = left == null ? 1 : right == null ? -1 : left.compareKeys(right);
      if (order < 0) {
        leftAlone(requireNonNull(left));
        left = lefts.next();
      } else if (order > 0) {
        if (keepsRight) {
          pairs.addRightAlone(requireNonNull(right));
        }
        right = rights.next();
      } else {
        right = takeGroup(requireNonNull(right), rights);
        left = pairGroup(requireNonNull(left), lefts);
      }
      if (leftRows.isFull() && !finishBatch()) {
        return;
      }
    }
    finishBatch();
  }

  private void leftAlone(PackedRow left) {
    if (keepsLeft) {
      leftRows.add(left);
      pairs.addLeftAlone(leftRows.size() - 1);
    }
  }

  /** Keeps the right rows of one key, and gives the first of the next. */
  private @Nullable PackedRow takeGroup(PackedRow first, RowCursor rights) {
    key.copyKey(first, keyBytes);
    group.clear();
    PackedRow right = first;
    do {
      if (group.size() == 0 || !pairs.needsOneRightRow()) {
        group.add(right);
      }
      right = rights.next();
    } while (right != null && right.hasKeyOf(key));
    return right;
  }

  /** Pairs the left rows of that key, and gives the first of the next. */
  private @Nullable PackedRow pairGroup(PackedRow first, RowCursor lefts) {
    PackedRow left = first;
    boolean goesOn = true;
    while (goesOn) {
      if (leftRows.isFull() && !finishBatch()) {
        return null;
      }
      int from = leftRows.size();
      while (goesOn && !leftRows.isFull()) {
        leftRows.add(requireNonNull(left));
        left = lefts.next();
        goesOn = left != null && left.hasKeyOf(key);
      }
      pairFrom(from);
    }
    if (keepsRight && !pairs.keysDecide()) {
      addUnmatchedRights();
    }
    return left;
  }

  /**
   * A page is read once, since it may be on disk. Within it, each left row's pairs stay together.
   */
  private void pairFrom(int firstLeft) {
    for (int page = 0; page < group.pages(); page++) {
      for (int row = firstLeft; row < leftRows.size(); row++) {
        long ordinal = group.firstRowOf(page);
        RowCursor rights = group.read(page);
        for (PackedRow right = rights.next();
            right != null && !pairs.isDecided(row);
            right = rights.next()) {
          pairs.add(row, right, ordinal++);
        }
      }
    }
  }

  private void addUnmatchedRights() {
    BitSet matched = pairs.takeMatchedRights();
    int ordinal = 0;
    for (int page = 0; page < group.pages(); page++) {
      RowCursor rights = group.read(page);
      for (PackedRow right = rights.next(); right != null; right = rights.next()) {
        if (!matched.get(ordinal++)) {
          pairs.addRightAlone(right);
        }
      }
    }
  }

  private boolean finishBatch() {
    all.setFirst(leftRows.size());
    pairs.finish(all);
    leftRows.clear();
    return pairs.output().wantsRows();
  }

  @Override
  public void close() {
    group.close();
  }
}
