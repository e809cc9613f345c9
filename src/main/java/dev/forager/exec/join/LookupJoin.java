package dev.forager.exec.join;

import static java.util.Objects.requireNonNull;

import dev.forager.exec.exchange.Inbox;
import dev.forager.exec.exchange.RowPacker;
import dev.forager.exec.exchange.TaskContext;
import dev.forager.exec.kernel.Frame;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.Kernel;
import dev.forager.exec.kernel.Positions;
import dev.forager.exec.operator.Flow;
import dev.forager.exec.operator.Operator;
import dev.forager.exec.operator.Slots;
import dev.forager.exec.spill.RowSorter;
import dev.forager.plan.Join;
import dev.forager.plan.stage.Packing;
import java.util.function.LongSupplier;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * A join to a right side that every task gets whole. It keeps the order of the left rows. If that
 * side proves too large for memory, the task sorts both sides on disk and merges them instead.
 */
public final class LookupJoin implements Operator, AutoCloseable {
  /** Keeps every array of a table well below the 2 GiB that Java allows. */
  private static final long LARGEST_TABLE = 1L << 30;

  private final Join join;
  private final InputColumns left;
  private final Inbox right;
  private final LongSupplier memory;
  private final RowPacker packer;
  private final Slots unpacked;
  private final Pairs pairs;
  private boolean started;
  private @Nullable LookupTable table;
  private @Nullable RowSorter waiting;

  public LookupJoin(Join join, InputColumns left, Inbox right, TaskContext task) {
    this.join = join;
    this.left = left;
    this.right = right;
    memory = task.memory().share();
    packer = new RowPacker(Packing.leftOf(join), left, task.compiler());
    unpacked = new Slots(new Frame(), left.columns(), index -> {});
    pairs =
        new Pairs(
            join, new InputColumns(left.frame(), left.columns(), LeftColumn::new), right, task);
  }

  @Override
  public Flow output() {
    return pairs.output();
  }

  private void start() {
    started = true;
    table = new LookupTable();
    right.blocks(
        0,
        block -> {
          if (table != null) {
            table.addBlock(block);
            table = table.memory() > Math.min(memory.getAsLong(), LARGEST_TABLE) ? null : table;
          }
        });
    if (table == null) {
      waiting = new RowSorter(this::third);
      packer.carry(unpacked.used(), left);
    }
  }

  private long third() {
    return memory.getAsLong() / 3;
  }

  @Override
  public void accept(Positions rows) {
    if (!started) {
      start();
    }
    packer.evaluate(rows);
    if (table == null) {
      for (int i = 0; i < rows.size(); i++) {
        requireNonNull(waiting).add(packer.pack(rows.get(i)));
      }
      return;
    }
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.get(i);
      int match = table.first(packer.key(row));
      if (match == LookupTable.NONE) {
        pairs.addLeftAlone(row);
      }
      for (; match != LookupTable.NONE && !pairs.isDecided(row); match = table.next(match)) {
        pairs.add(row, table.row(match), match);
      }
    }
    pairs.finish(rows);
  }

  @Override
  public void end() {
    table = null;
    if (waiting != null) {
      Packing packing = Packing.leftOf(join).carrying(unpacked.used());
      try (RowSorter rights = new RowSorter(this::third);
          KeyMerge merge = new KeyMerge(join, pairs, packing, unpacked, this::third)) {
        merge.run(waiting.sorted(), right.sorted(0, rights));
      }
    }
    output().end();
  }

  @Override
  public void close() {
    if (waiting != null) {
      waiting.close();
    }
  }

  /** A column of the left rows as they come, or else as they come back from the sorter. */
  private final class LeftColumn implements Kernel {
    private final Kernel direct;
    private final Kernel sorted;

    LeftColumn(int index) {
      direct = left.kernel(index);
      sorted = unpacked.scope().kernel(index);
    }

    @Override
    public TypeInfo type() {
      return direct.type();
    }

    @Override
    public ColumnVector evaluate(Positions rows) {
      return (waiting == null ? direct : sorted).evaluate(rows);
    }

    @Override
    public boolean repeats() {
      return waiting == null && direct.repeats();
    }
  }
}
