package dev.forager.exec.aggregate;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteReader;
import dev.forager.exec.kernel.Cells;
import dev.forager.exec.kernel.FunctionFailure;
import dev.forager.exec.spill.RowBytes;
import dev.forager.exec.udf.AggregateFunction;
import dev.forager.vector.ValueReader;
import dev.forager.vector.ValueWriter;
import dev.forager.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.AggregationBuffer;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.Mode;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;

/** One of Hive's aggregates or a user's, with an object for each value and each group. */
@SuppressWarnings("deprecation") // Hive's own methods take the deprecated buffer.
final class HiveAccumulator implements Accumulator {
  /** Few evaluators tell their size, so each is taken to keep all that it is given, in objects. */
  private static final int OBJECT_OVERHEAD = 48;

  private static final int BUFFER_BYTES = 256;

  private final AggregateFunction function;
  private final GenericUDAFEvaluator evaluator;
  private final ValueWriter writer;
  private final ValueReader stateReader;
  private final ColumnVector state;
  private final List<AggregationBuffer> buffers = new ArrayList<>();
  private final @Nullable CollectedSize collected;
  private long bytes;

  HiveAccumulator(AggregateFunction function, Phase phase) {
    this.function = function;
    TypeInfo stateType =
        phase == Phase.ROWS_TO_RESULTS ? TypeInfoFactory.voidTypeInfo : function.stateType();
    AggregateFunction.Started started =
        function.start(
            switch (phase) {
              case ROWS_TO_STATES -> Mode.PARTIAL1;
              case STATES_TO_RESULTS -> Mode.FINAL;
              case ROWS_TO_RESULTS -> Mode.COMPLETE;
            });
    evaluator = started.evaluator();
    writer =
        ValueWriter.of(
            phase == Phase.ROWS_TO_STATES ? stateType : function.type(), started.output());
    stateReader = ValueReader.of(stateType);
    state = Vectors.create(stateType);
    collected =
        keepsValues() && phase != Phase.ROWS_TO_STATES ? new CollectedSize(function.name()) : null;
  }

  @Override
  public void start(int group) {
    run(() -> {
      if (group == buffers.size()) {
        buffers.add(evaluator.getNewAggregationBuffer());
      } else {
        buffers.set(group, evaluator.getNewAggregationBuffer());
      }
    });
    bytes += BUFFER_BYTES;
    if (collected != null) {
      collected.start();
    }
  }

  @Override
  public void add(int group, ColumnVector[] arguments, int row) {
    long size = 0;
    for (ColumnVector argument : arguments) {
      size += OBJECT_OVERHEAD + Cells.footprint(argument, row);
    }
    run(() -> evaluator.iterate(buffers.get(group), function.read(arguments, row)));
    took(group, 1, size);
  }

  @Override
  public void writeState(int group, Buffer out) {
    forget(state);
    run(() -> writer.write(evaluator.terminatePartial(buffers.get(group)), state, 0));
    RowBytes.write(state, 0, out);
  }

  @Override
  public void mergeState(int group, ByteReader in) {
    forget(state);
    RowBytes.read(in, state, 0);
    run(() -> evaluator.merge(buffers.get(group), stateReader.read(state, 0)));
    took(
        group,
        state instanceof ListColumnVector list ? list.childCount : 1,
        OBJECT_OVERHEAD + 2 * Cells.footprint(state, 0));
  }

  private void took(int group, long values, long size) {
    bytes += size;
    if (collected != null) {
      collected.offered(values, size, () -> elements(group));
    }
  }

  private int elements(int group) {
    try {
      return ((List<?>) evaluator.terminate(buffers.get(group))).size();
    } catch (HiveException e) {
      throw new FunctionFailure(function.name(), e);
    }
  }

  /** Only its first row is ever set, and a whole reset for each group would cost far more. */
  private static void forget(ColumnVector vector) {
    if (vector instanceof MultiValuedColumnVector many) {
      many.childCount = 0;
    } else if (vector instanceof BytesColumnVector texts) {
      texts.initBuffer();
    }
    Vectors.children(vector).forEach(HiveAccumulator::forget);
  }

  @Override
  public void writeResult(int group, ColumnVector out, int row) {
    run(() -> writer.write(evaluator.terminate(buffers.get(group)), out, row));
  }

  /**
   * Hive never goes on after a result, so some of its evaluators, and any user's, may spoil the
   * state.
   */
  @Override
  public boolean goesOnAfterResult() {
    return function.isHives()
        && !function.name().matches("percentile(_cont|_disc)?|(context_)?ngrams");
  }

  @Override
  public boolean keepsValues() {
    return function.isHives() && function.name().matches("collect_(list|set)");
  }

  @Override
  public long extraBytes() {
    return bytes;
  }

  @Override
  public void clear() {
    buffers.clear();
    bytes = 0;
  }

  private void run(Evaluation step) {
    try {
      step.run();
    } catch (HiveException | RuntimeException | LinkageError | AssertionError e) {
      throw new FunctionFailure(function.name(), e);
    }
  }

  private interface Evaluation {
    void run() throws HiveException;
  }
}
