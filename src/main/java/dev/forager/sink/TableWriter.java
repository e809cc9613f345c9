package dev.forager.sink;

import dev.forager.format.registry.TableFormat;
import dev.forager.plan.PartitionLimit;
import dev.forager.plan.Settings;
import dev.forager.plan.StagedFile;
import dev.forager.plan.TableName;
import dev.forager.plan.Target;
import dev.forager.sink.file.FileWriterFactory;
import dev.forager.sink.file.RollingWriter;
import dev.forager.sink.file.StagingFolder;
import dev.forager.sink.file.WriterLimits;
import dev.forager.sink.orc.OrcFormat;
import dev.forager.storage.Storage;
import dev.forager.vector.BatchSink;
import dev.forager.vector.RowSelection;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/**
 * Writes one task's rows for one table into staged files. A row holds the table's columns and then
 * its dynamic partition keys. A partition or bucket that gets no rows gets no file.
 */
public final class TableWriter implements BatchSink, Closeable {
  private final TableName table;
  private final StagingFolder folder;
  private final UnwritableRows unwritable;
  private final PartitionWriters partitions;

  private boolean closed;

  TableWriter(
      Target target,
      String stagingFolder,
      OptionalInt sortedTask,
      Settings settings,
      Configuration configuration,
      WriterLimits limits,
      BatchSink unwritableSink) {
    FileWriterFactory factory = FileWriters.of(target, settings, configuration, limits.openBytes());
    this.table = target.name();
    this.folder =
        new StagingFolder(
            stagingFolder,
            configuration,
            sortedTask.isPresent() ? new StagedFile.Rank(sortedTask.getAsInt(), 0) : null);
    this.unwritable = new UnwritableRows(target.descriptor().columns(), unwritableSink);
    this.partitions =
        new PartitionWriters(
            target,
            settings,
            limits,
            factory.memoryPerFile(),
            series ->
                new RollingWriter(
                    series,
                    factory,
                    folder,
                    unwritable.of(series.partition()),
                    limits.fileBytes()));
  }

  /**
   * Opens a writer, which touches no file before its first row.
   *
   * @param sortedTask the task's number if the load is sorted, so that its files are in order by
   *     name
   * @param concurrentWriters how many writers share this JVM's heap
   * @param unwritable takes the rows that the table's format cannot hold, laid out as rejects. Some
   *     may come only during {@link #finish()}
   */
  public static TableWriter open(
      Target target,
      String stagingFolder,
      OptionalInt sortedTask,
      Settings settings,
      Configuration configuration,
      int concurrentWriters,
      BatchSink unwritable) {
    WriterLimits limits = WriterLimits.forOneOf(Math.max(1, concurrentWriters));
    return new TableWriter(
        target, stagingFolder, sortedTask, settings, configuration, limits, unwritable);
  }

  /** Opens a writer for a load that is not sorted. */
  public static TableWriter open(
      Target target,
      String stagingFolder,
      Settings settings,
      Configuration configuration,
      int concurrentWriters,
      BatchSink unwritable) {
    return open(
        target,
        stagingFolder,
        OptionalInt.empty(),
        settings,
        configuration,
        concurrentWriters,
        unwritable);
  }

  /** Refuses a table that cannot be written with these settings, before any input is read. */
  public static void check(Target target, Settings settings) {
    PartitionLimit.of(settings);
    // ORC needs nothing from Hadoop's files of defaults, which take a while to parse.
    Configuration configuration =
        OrcFormat.writes(new TableFormat(target.descriptor()))
            ? new Configuration(false)
            : Storage.configuration(settings);
    FileWriters.of(target, settings, configuration, WriterLimits.forOneOf(1).openBytes());
  }

  @Override
  public void accept(VectorizedRowBatch batch) throws IOException {
    requireOpen();
    if (batch.size > 0) {
      folder.write(
          table,
          () -> {
            partitions.write(RowSelection.of(batch));
            return batch;
          });
    }
  }

  /** Completes the files and closes the writer. */
  public WriteResult finish() throws IOException {
    requireOpen();
    List<StagedFile> files = folder.write(table, partitions::finish);
    partitions.close();
    closed = true;
    return new WriteResult(
        files,
        files.stream().mapToLong(StagedFile::rows).sum(),
        unwritable.count(),
        partitions.overwritten());
  }

  /** Deletes all that was written, unless {@link #finish()} has returned. */
  @Override
  public void close() throws IOException {
    if (!closed) {
      closed = true;
      partitions.close();
      folder.discardAll();
    }
  }

  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("The writer is closed");
    }
  }
}
