package dev.forager.sink;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteReader;
import dev.forager.exec.spill.RowBytes;
import dev.forager.exec.spill.SpillFile;
import dev.forager.plan.Column;
import dev.forager.sink.file.RollingWriter;
import dev.forager.vector.RowSelection;
import dev.forager.vector.Vectors;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** The rows of partitions that have no open file: in memory up to a limit, and then on disk. */
final class WaitingRows implements Closeable {
  private final List<Column> columns;
  private final long memoryLimit;
  private final List<Queue> queues = new ArrayList<>();

  private long memory;
  private @Nullable SpillFile spillFile;
  private @Nullable VectorizedRowBatch replayed;

  WaitingRows(List<Column> columns, long memoryLimit) {
    this.columns = columns;
    this.memoryLimit = memoryLimit;
  }

  Queue newQueue() {
    Queue queue = new Queue();
    queues.add(queue);
    return queue;
  }

  @Override
  public void close() throws IOException {
    if (spillFile != null) {
      spillFile.close();
    }
  }

  private SpillFile spillFile() {
    if (spillFile == null) {
      spillFile = new SpillFile();
    }
    return spillFile;
  }

  private void replay(Buffer chunk, RollingWriter writer) throws IOException {
    if (replayed == null) {
      replayed = Vectors.batch(columns);
    }
    VectorizedRowBatch batch = replayed;
    ByteReader in = new ByteReader();
    in.point(chunk.array(), 0);
    while (in.position() < chunk.length()) {
      batch.reset();
      for (; in.position() < chunk.length() && batch.size < Vectors.BATCH_ROWS; batch.size++) {
        for (ColumnVector vector : batch.cols) {
          RowBytes.read(in, vector, batch.size);
        }
      }
      writer.write(RowSelection.of(batch));
    }
  }

  /** One partition's rows, in the order in which they came. */
  final class Queue {
    private final Buffer newest = new Buffer();
    private long spilled = SpillFile.NONE;

    void add(RowSelection rows, int position) {
      int before = newest.array().length;
      RowBytes.write(rows, position, 0, columns.size(), newest);
      memory += newest.array().length - before;
      if (memory > memoryLimit) {
        for (Queue queue : queues) {
          queue.spill();
          queue.release();
        }
      }
    }

    int bytesInMemory() {
      return newest.length();
    }

    void spill() {
      if (newest.length() > 0) {
        spilled = spillFile().append(spilled, newest);
        newest.setLength(0);
      }
    }

    void drainTo(RollingWriter writer) throws IOException {
      if (spilled != SpillFile.NONE) {
        Buffer content = new Buffer();
        for (SpillFile.Chunk chunk : spillFile().chunks(spilled)) {
          spillFile().read(chunk, content);
          replay(content, writer);
        }
        spilled = SpillFile.NONE;
      }
      if (newest.length() > 0) {
        replay(newest, writer);
      }
      release();
    }

    private void release() {
      memory -= newest.array().length;
      newest.release();
    }
  }
}
