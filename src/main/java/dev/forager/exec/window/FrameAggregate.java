package dev.forager.exec.window;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteReader;
import dev.forager.bytes.ByteTable;
import dev.forager.exec.aggregate.Accumulator;
import dev.forager.exec.aggregate.Accumulators;
import dev.forager.exec.exchange.TaskContext;
import dev.forager.exec.kernel.Cells;
import dev.forager.exec.spill.KeyBytes;
import dev.forager.plan.Column;
import dev.forager.plan.expression.WindowCall;
import dev.forager.vector.VectorCopy;
import dev.forager.vector.Vectors;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate over each row's frame. A frame that only grows takes its new rows. One that slides
 * is totalled anew, from the remembered states of whole stretches where the function allows.
 */
final class FrameAggregate implements WindowFunction {
  /** Each level's stretches are eight times as long as those below. */
  private static final int LEVEL_BITS = 3;

  /** Many times the stretches along both edges of the longest frame. */
  private static final int STATES_KEPT = 2048;

  private record Stretch(int level, long first) {}

  private final Operands arguments;
  private final @Nullable Operands filter;
  private final FrameEdge start;
  private final FrameEdge end;
  private final Runnable checkpoint;

  /** Group 0 is the frame, and each further one the stretch that is being made at its level. */
  private final Accumulator accumulator;

  private final boolean mergesStates;
  private final boolean goesOn;
  private final boolean distinct;

  /** From the least recently used. */
  private final Map<Stretch, byte[]> states = new LinkedHashMap<>(16, 0.75f, true);

  private final Buffer scratch = new Buffer();
  private final ByteReader reader = new ByteReader();
  private ByteTable seen = new ByteTable();
  private long from = -1;
  private long to = -1;

  FrameAggregate(
      WindowCall planned,
      Operands arguments,
      @Nullable Operands filter,
      FrameEdge start,
      FrameEdge end,
      List<Column> input,
      TaskContext task) {
    this.arguments = arguments;
    this.filter = filter;
    this.start = start;
    this.end = end;
    checkpoint = task.checkpoint();
    distinct = planned.distinct();
    mergesStates = !distinct && Accumulators.own(planned.call(), task.compiler()) != null;
    accumulator = Accumulators.of(planned.call(), input, Accumulator.Phase.ROWS_TO_RESULTS, task);
    goesOn = accumulator.goesOnAfterResult();
    for (int level = 0; mergesStates && level <= Long.SIZE / LEVEL_BITS; level++) {
      accumulator.start(level);
    }
  }

  @Override
  public void compute(CurrentRow row, ColumnVector out, int outRow) {
    long first = start.of(row);
    long limit = Math.max(first, end.of(row));
    if (first == from && limit == to && outRow > 0) {
      VectorCopy.share(out, outRow - 1, out, outRow);
      return;
    }
    if (first != from || limit < to || !goesOn) {
      accumulator.start(0);
      seen = seen.size() == 0 ? seen : new ByteTable();
      from = first;
      to = first;
      if (mergesStates && first > row.partitionStart) {
        addStretches(limit);
      }
    }
    for (; to < limit; to++) {
      add(0, to);
    }
    accumulator.writeResult(0, out, outRow);
  }

  @Override
  public void close() {
    accumulator.clear();
  }

  private void add(int group, long row) {
    if (row % Vectors.BATCH_ROWS == 0) {
      checkpoint.run();
    }
    if (filter != null) {
      int position = filter.seek(row);
      if (!Cells.isTrue(filter.vectors()[0], position)) {
        return;
      }
    }
    int position = arguments.seek(row);
    if (!distinct || isNew(position)) {
      accumulator.add(group, arguments.vectors(), position);
    }
  }

  private boolean isNew(int position) {
    scratch.clear();
    for (ColumnVector vector : arguments.vectors()) {
      KeyBytes.write(vector, position, scratch);
    }
    int next = seen.size();
    return seen.add(scratch.array(), 0, scratch.length()) == next;
  }

  /** Takes the longest stretch that begins at each place and ends within the frame. */
  private void addStretches(long limit) {
    while (to < limit) {
      int fitting = Long.SIZE - 1 - Long.numberOfLeadingZeros(limit - to);
      int level = Math.min(Long.numberOfTrailingZeros(to), fitting) / LEVEL_BITS;
      addStretch(0, new Stretch(level, to));
      to += 1L << (level * LEVEL_BITS);
    }
  }

  private void addStretch(int group, Stretch stretch) {
    if (stretch.level == 0) {
      add(group, stretch.first);
      return;
    }
    byte[] state = states.get(stretch);
    if (state == null) {
      accumulator.start(stretch.level);
      for (long part = 0; part < 1 << LEVEL_BITS; part++) {
        int below = stretch.level - 1;
        addStretch(
            stretch.level, new Stretch(below, stretch.first + (part << (below * LEVEL_BITS))));
      }
      scratch.clear();
      accumulator.writeState(stretch.level, scratch);
      state = Arrays.copyOf(scratch.array(), scratch.length());
      states.put(stretch, state);
      if (states.size() > STATES_KEPT) {
        states.remove(states.keySet().iterator().next());
      }
    }
    reader.point(state, 0);
    accumulator.mergeState(group, reader);
  }
}
