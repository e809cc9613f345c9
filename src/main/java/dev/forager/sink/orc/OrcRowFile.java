package dev.forager.sink.orc;

import dev.forager.sink.file.RowFile;
import dev.forager.vector.RowSelection;
import dev.forager.vector.Vectors;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.WriterEncryptionVariant;
import org.jspecify.annotations.Nullable;

/** An open ORC file. */
final class OrcRowFile implements RowFile {
  private final FSDataOutputStream stream;
  private final WriterImpl writer;
  private final @Nullable OrcDictionary[] dictionaries;
  private final int[] scratch = new int[Vectors.BATCH_ROWS];
  private final OrcBatch batch;
  private final RefusedRows refusals;

  private boolean holdsRows;

  OrcRowFile(Path path, OrcFile.WriterOptions options, OrcBatch batch, RefusedRows refusals)
      throws IOException {
    this.batch = batch;
    this.refusals = refusals;
    if (!options.isEnforceBufferSize()) {
      int columns = options.getSchema().getMaximumId() + 1;
      options.bufferSize(
          WriterImpl.getEstimatedBufferSize(
              options.getStripeSize(), columns, options.getBufferSize()));
    }
    // Opened here because orc-core leaves its own stream open when a write fails.
    FileSystem fileSystem = options.getFileSystem();
    this.stream =
        fileSystem.create(
            path, false, 256 << 10, fileSystem.getDefaultReplication(path), options.getBlockSize());
    try {
      options.physicalWriter(new PhysicalFsWriter(stream, options, new WriterEncryptionVariant[0]));
      this.writer = new WriterImpl(fileSystem, path, options);
      this.dictionaries = OrcInternals.replaceParts(writer);
    } catch (IOException | RuntimeException e) {
      stream.close();
      throw e;
    }
  }

  @Override
  public int write(RowSelection rows) throws IOException {
    VectorizedRowBatch writable = batch.arrange(rows, refusals);
    for (int column = 0; column < dictionaries.length; column++) {
      OrcDictionary dictionary = dictionaries[column];
      if (dictionary != null) {
        dictionary.expect((BytesColumnVector) writable.cols[column], writable.size, scratch);
      }
    }
    writer.addRowBatch(writable);
    holdsRows = true;
    return writable.size;
  }

  /** Counts whole stripes only, so a file never ends in a sliver of one. */
  @Override
  public long length() {
    return stream.getPos();
  }

  @Override
  public long bufferedBytes() {
    // A dictionary that grows, or is sorted, briefly needs more than as much again.
    long spare = 0;
    for (OrcDictionary dictionary : dictionaries) {
      spare = Math.max(spare, dictionary == null ? 0 : dictionary.getSizeInBytes() * 3 / 2);
    }
    return holdsRows ? writer.estimateMemory() + spare : 0;
  }

  @Override
  public void flush() throws IOException {
    // The only public way to end a stripe is to say for a moment that there is no memory.
    writer.checkMemory(0);
    writer.checkMemory(1);
    holdsRows = false;
  }

  @Override
  public long finish() throws IOException {
    writer.close();
    return writer.getRawDataSize();
  }

  @Override
  public void abandon() throws IOException {
    stream.close();
  }
}
