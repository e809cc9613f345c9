package dev.forager.exec.operator;

import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.Kernel;
import dev.forager.exec.kernel.Positions;
import dev.forager.vector.BatchSink;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Where rows leave the query. An {@link IOException} of the sink is thrown unchecked. */
public final class OutputOperator implements Downstream {
  private final List<Kernel> columns;
  private final BatchSink sink;
  private final VectorizedRowBatch batch;

  public OutputOperator(InputColumns scope, BatchSink sink) {
    this.columns = scope.kernels();
    this.sink = sink;
    this.batch = new VectorizedRowBatch(columns.size(), Vectors.BATCH_ROWS);
  }

  @Override
  public void accept(Positions rows) {
    for (int i = 0; i < columns.size(); i++) {
      batch.cols[i] = columns.get(i).evaluate(rows);
    }
    batch.size = rows.size();
    batch.selectedInUse = false;
    for (int i = 0; i < rows.size(); i++) {
      batch.selected[i] = rows.get(i);
      batch.selectedInUse |= rows.get(i) != i;
    }
    try {
      sink.accept(batch);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void end() {}

  @Override
  public boolean wantsRows() {
    return true;
  }
}
