package dev.forager.sink;

import dev.forager.plan.Settings;
import dev.forager.plan.StagedFile;
import dev.forager.plan.Target;
import dev.forager.sink.file.FileSeries;
import dev.forager.sink.file.RollingWriter;
import dev.forager.sink.file.WriterLimits;
import dev.forager.vector.RowSelection;
import dev.forager.vector.Vectors;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.hadoop.io.IOUtils;

/**
 * Shares a few open files among any number of partitions. A partition's rows wait until there are
 * enough to be worth a file. It then gets one if a place is free or its holder has gone quiet, as
 * in a log that is in time order. All other rows wait for the end, and are written a partition at a
 * time. A partition gets a place only once, so one that keeps coming back leaves two files at most.
 * In a bucketed table, each bucket of a partition counts as a partition here.
 */
final class PartitionWriters implements Closeable {
  /** Also the largest chunk in the spill file: enough to compress well and to be worth a seek. */
  private static final int BYTES_WORTH_A_FILE = 256 << 10;

  /** Each open file holds a descriptor, and on HDFS two threads and a socket. */
  private static final int MAX_OPEN_FILES = 32;

  /** Long enough to outlast the overlap at midnight in a log that is nearly in time order. */
  private static final int QUIET_BATCHES = 32;

  private static final class Partition {
    final RollingWriter writer;
    final WaitingRows.Queue waiting;
    boolean hadPlace;
    int place = -1;
    long lastBatch;

    Partition(RollingWriter writer, WaitingRows.Queue waiting) {
      this.writer = writer;
      this.waiting = waiting;
    }
  }

  private final SeriesRouter router;
  private final WaitingRows waiting;
  private final Function<FileSeries, RollingWriter> newWriter;
  private final long openBytes;
  private final boolean spreads;

  private final List<Partition> all = new ArrayList<>();
  private final List<Partition> open = new ArrayList<>();
  private long batches;

  // For the batch at hand: each row's partition, and the rows for each place.
  private final int[] routes = new int[Vectors.BATCH_ROWS];
  private final int[][] positions;
  private final int[] counts;

  PartitionWriters(
      Target target,
      Settings settings,
      WriterLimits limits,
      long memoryPerFile,
      Function<FileSeries, RollingWriter> newWriter) {
    this.router = new SeriesRouter(target, settings);
    this.waiting = new WaitingRows(target.descriptor().columns(), limits.waitingBytes());
    this.newWriter = newWriter;
    this.openBytes = limits.openBytes();
    this.spreads = !target.dynamicKeys().isEmpty() || target.bucketing() != null;
    int places = (int) Math.max(1, Math.min(openBytes / memoryPerFile, MAX_OPEN_FILES));
    this.positions = new int[places][Vectors.BATCH_ROWS];
    this.counts = new int[places];
  }

  void write(RowSelection rows) throws IOException {
    batches++;
    router.route(rows, routes);
    if (spreads) {
      distribute(rows);
    } else {
      RollingWriter only = partition(0).writer;
      only.write(rows);
      if (only.bufferedBytes() > openBytes) {
        only.flush();
      }
    }
  }

  private void distribute(RowSelection rows) throws IOException {
    for (int i = 0; i < rows.count(); i++) {
      Partition partition = partition(routes[i]);
      partition.lastBatch = batches;
      if (partition.place >= 0) {
        positions[partition.place][counts[partition.place]++] = rows.position(i);
      } else {
        partition.waiting.add(rows, rows.position(i));
        if (partition.waiting.bytesInMemory() >= BYTES_WORTH_A_FILE) {
          openOrSpill(partition);
        }
      }
    }
    for (int place = 0; place < open.size(); place++) {
      if (counts[place] > 0) {
        open.get(place).writer.write(rows.select(positions[place], counts[place]));
        counts[place] = 0;
      }
    }
    while (open.stream().mapToLong(each -> each.writer.bufferedBytes()).sum() > openBytes) {
      Collections.max(open, Comparator.comparingLong(each -> each.writer.bufferedBytes()))
          .writer
          .flush();
    }
  }

  private Partition partition(int number) {
    if (number == all.size()) {
      all.add(new Partition(newWriter.apply(router.series(number)), waiting.newQueue()));
    }
    return all.get(number);
  }

  private void openOrSpill(Partition partition) throws IOException {
    if (!partition.hadPlace && takePlace(partition)) {
      partition.hadPlace = true;
      partition.waiting.drainTo(partition.writer);
    } else {
      partition.waiting.spill();
    }
  }

  private boolean takePlace(Partition partition) throws IOException {
    if (open.size() < counts.length) {
      partition.place = open.size();
      open.add(partition);
      return true;
    }
    Partition quietest = Collections.min(open, Comparator.comparingLong(each -> each.lastBatch));
    if (batches - quietest.lastBatch < QUIET_BATCHES) {
      return false;
    }
    quietest.writer.finishFile();
    partition.place = quietest.place;
    quietest.place = -1;
    open.set(partition.place, partition);
    return true;
  }

  Set<List<String>> overwritten() {
    return router.overwritten();
  }

  List<StagedFile> finish() throws IOException {
    for (Partition partition : open) {
      partition.writer.finishFile();
    }
    List<StagedFile> files = new ArrayList<>();
    for (Partition partition : all) {
      partition.waiting.drainTo(partition.writer);
      partition.writer.finishFile();
      files.addAll(partition.writer.finishedFiles());
    }
    return files;
  }

  /** Abandons the files that are still open. */
  @Override
  public void close() throws IOException {
    try (waiting) {
      for (Partition partition : all) {
        // An unfinished file is about to be deleted, so a failure to close it says nothing new.
        IOUtils.closeStream(partition.writer::abandon);
      }
    }
  }
}
