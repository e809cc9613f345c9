package dev.forager.exec.aggregate;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteReader;
import dev.forager.exec.exchange.Receiver;
import dev.forager.exec.exchange.TaskContext;
import dev.forager.exec.kernel.Positions;
import dev.forager.exec.operator.Flow;
import dev.forager.exec.operator.OwnColumns;
import dev.forager.exec.spill.KeyBytes;
import dev.forager.exec.spill.PackedRow;
import dev.forager.exec.spill.RowCursor;
import dev.forager.plan.Column;
import dev.forager.plan.Relation;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;

/** Merges the states of each key, which arrive side by side, and gives the results. */
public final class FinalAggregate implements Receiver, AutoCloseable {
  /** Large states and keys make a shorter batch. */
  private static final long BATCH_BYTES = 1 << 20;

  private final OwnColumns columns;
  private final ColumnVector[] keys;
  private final Accumulator[] accumulators;
  private final Buffer keyBytes = new Buffer();
  private final PackedRow current = new PackedRow();
  private final ByteReader reader = new ByteReader();
  private final Positions groups = new Positions();
  private final Flow output;
  private boolean hasRows;

  public FinalAggregate(Relation.Aggregate aggregate, TaskContext task) {
    columns = OwnColumns.of(aggregate.columns());
    keys = columns.vectors().subList(0, aggregate.keys().size()).toArray(ColumnVector[]::new);
    List<Column> input = aggregate.input().columns();
    accumulators =
        aggregate.calls().stream()
            .map(call -> Accumulators.of(call, input, Accumulator.Phase.STATES_TO_RESULTS, task))
            .toArray(Accumulator[]::new);
    output = new Flow(columns.scope());
  }

  @Override
  public Flow output() {
    return output;
  }

  @Override
  public void receive(List<RowCursor> sorted) {
    RowCursor states = sorted.get(0);
    for (PackedRow row = states.next(); row != null; row = states.next()) {
      if (groups.isEmpty() || !row.hasKeyOf(current)) {
        if (isFull() && !passOn()) {
          return;
        }
        startGroup(row);
      }
      reader.point(row.bytes(), row.keyEnd());
      for (Accumulator accumulator : accumulators) {
        accumulator.mergeState(groups.size() - 1, reader);
      }
    }
  }

  private boolean isFull() {
    long bytes = keyBytes.length();
    for (Accumulator accumulator : accumulators) {
      bytes += accumulator.extraBytes();
    }
    return groups.isFull() || bytes > BATCH_BYTES;
  }

  private void startGroup(PackedRow row) {
    int start = keyBytes.length();
    keyBytes.writeRange(row.bytes(), row.keyStart(), row.keyEnd());
    current.point(keyBytes.array(), start, 0, row.keyLength(), row.keyLength());
    reader.point(keyBytes.array(), start);
    int group = groups.size();
    for (ColumnVector key : keys) {
      KeyBytes.read(reader, key, group);
    }
    for (Accumulator accumulator : accumulators) {
      accumulator.start(group);
    }
    groups.add(group);
    hasRows = true;
  }

  private boolean passOn() {
    for (int i = 0; i < accumulators.length; i++) {
      ColumnVector results = columns.vectors().get(keys.length + i);
      for (int group = 0; group < groups.size(); group++) {
        accumulators[i].writeResult(group, results, group);
      }
      accumulators[i].clear();
    }
    output.acceptBatch(groups);
    groups.clear();
    keyBytes.clear();
    columns.reset();
    return output.wantsRows();
  }

  @Override
  public void end() {
    if (keys.length == 0 && !hasRows) {
      startGroup(new PackedRow());
    }
    passOn();
    output.end();
  }

  @Override
  public void close() {
    Stream.of(accumulators).forEach(Accumulator::clear);
  }
}
