package dev.forager.exec.aggregate;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteTable;
import dev.forager.exec.exchange.Outbox;
import dev.forager.exec.exchange.RowPacker;
import dev.forager.exec.exchange.TaskContext;
import dev.forager.exec.expression.ExpressionCompiler;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.Kernel;
import dev.forager.exec.kernel.Positions;
import dev.forager.exec.operator.Downstream;
import dev.forager.exec.spill.PackedRow;
import dev.forager.plan.expression.AggregateCall;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.stage.Packing;
import dev.forager.vector.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongSupplier;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** Totals a task's rows by key, and sends the states whenever its table is full. */
public final class PartialAggregate implements Downstream, AutoCloseable {
  /** A larger table misses the processor's caches, which costs about as much as sending a row. */
  private static final long LARGEST_TABLE = 24 << 20;

  /** A table's slot and start, and each call's numbers. */
  private static final int KEY_OVERHEAD = 40;

  private static final int CALL_OVERHEAD = 24;

  /**
   * Where keys hardly repeat, so many rows pass a batch at a time before a table is tried again.
   */
  private static final int RESTING_ROWS = 4 << 20;

  /** A state is one row of the shuffle, which holds many rows in memory as it merges. */
  private static final int MOST_VALUES_IN_STATE = 8192;

  private record RunningCall(
      Accumulator accumulator, List<Kernel> arguments, @Nullable Kernel filter) {}

  private final RowPacker keys;
  private final boolean hasKeys;
  private final List<RunningCall> calls = new ArrayList<>();
  private final boolean keepsValues;
  private final Outbox outbox;
  private final LongSupplier memory;
  private final int[] groups = new int[Vectors.BATCH_ROWS];
  private final Positions counted = new Positions();
  private final Buffer packed = new Buffer();
  private final PackedRow view = new PackedRow();
  private ByteTable table = new ByteTable();
  private long[] groupLengths = new long[0];
  private long[] groupRows = new long[0];
  private long keyBytes;
  private long rowsInTable;
  private long resting;

  public PartialAggregate(
      Packing packing,
      List<AggregateCall> planned,
      InputColumns input,
      Outbox outbox,
      TaskContext task) {
    ExpressionCompiler compiler = task.compiler();
    this.outbox = outbox;
    keys = new RowPacker(packing, input, compiler);
    hasKeys = !packing.keys().isEmpty();
    memory = task.memory().share();
    for (AggregateCall call : planned) {
      calls.add(
          new RunningCall(
              Accumulators.of(call, input.columns(), Accumulator.Phase.ROWS_TO_STATES, task),
              call.arguments().stream().map(value -> compiler.typed(value, input)).toList(),
              call.filter().equals(Expression.Literal.TRUE)
                  ? null
                  : compiler.condition(call.filter(), input)));
    }
    keepsValues = calls.stream().anyMatch(call -> call.accumulator.keepsValues());
  }

  @Override
  public void accept(Positions rows) {
    int known = table.size();
    findGroups(rows);
    long bytes = keyBytes;
    for (RunningCall call : calls) {
      for (int group = known; group < table.size(); group++) {
        call.accumulator.start(group);
      }
      accumulate(call, rows);
      bytes += call.accumulator.extraBytes();
    }
    rowsInTable += rows.size();
    if (resting > 0) {
      resting -= rows.size();
      send();
    } else if (bytes > Math.min(memory.getAsLong(), LARGEST_TABLE)) {
      boolean hardlyRepeats = table.size() > rowsInTable * 0.8;
      send();
      if (hardlyRepeats) {
        resting = RESTING_ROWS;
        table = new ByteTable();
      }
    } else if (keepsValues && countRows(rows, known) >= MOST_VALUES_IN_STATE) {
      send();
    }
  }

  /** Adds a batch to the counts of its groups, and gives the greatest of them. */
  private long countRows(Positions rows, int known) {
    groupRows = Accumulators.withRoom(groupRows, table.size());
    Arrays.fill(groupRows, known, table.size(), 0);
    long most = 0;
    for (int i = 0; i < rows.size(); i++) {
      most = Math.max(most, ++groupRows[groups[rows.get(i)]]);
    }
    return most;
  }

  private void findGroups(Positions rows) {
    keys.evaluate(rows);
    for (int i = 0, count = hasKeys ? rows.size() : 1; i < count; i++) {
      // A join or a lateral view gives one row's key many times over.
      if (i > 0 && keys.seemsToRepeat(rows.get(i), rows.get(i - 1))) {
        groups[rows.get(i)] = groups[rows.get(i - 1)];
        continue;
      }
      PackedRow key = keys.key(rows.get(i));
      int next = table.size();
      int group = table.add(key.bytes(), key.keyStart(), key.keyLength());
      groups[rows.get(i)] = group;
      if (group == next) {
        groupLengths = Accumulators.withRoom(groupLengths, group);
        groupLengths[group] = key.groupLength();
        keyBytes += key.keyLength() + KEY_OVERHEAD + (long) CALL_OVERHEAD * calls.size();
      }
    }
  }

  private void accumulate(RunningCall call, Positions all) {
    Positions rows = all;
    if (call.filter != null) {
      counted.setWhere(call.filter, all);
      rows = counted;
    }
    if (!rows.isEmpty()) {
      ColumnVector[] arguments = Kernel.evaluateAll(call.arguments, rows);
      for (int i = 0; i < rows.size(); i++) {
        call.accumulator.add(groups[rows.get(i)], arguments, rows.get(i));
      }
    }
  }

  private void send() {
    for (int group = 0; group < table.size(); group++) {
      int keyLength = table.length(group);
      packed.clear();
      packed.write(table.keys(), table.start(group), keyLength);
      for (RunningCall call : calls) {
        call.accumulator.writeState(group, packed);
      }
      view.point(packed.array(), 0, (int) groupLengths[group], keyLength, packed.length());
      outbox.add(view);
    }
    close();
    table.clear();
    keyBytes = 0;
    rowsInTable = 0;
  }

  @Override
  public void end() {
    send();
    outbox.flush();
  }

  @Override
  public boolean wantsRows() {
    return true;
  }

  @Override
  public void close() {
    calls.forEach(call -> call.accumulator.clear());
  }
}
