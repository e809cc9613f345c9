package dev.forager.source;

import dev.forager.format.KeyUsage;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.plan.Split;
import dev.forager.source.account.LineCounter;
import dev.forager.source.account.RejectBatcher;
import dev.forager.source.account.ScanProgress;
import dev.forager.source.account.ScanResult;
import dev.forager.source.file.FileRange;
import dev.forager.source.reader.FileRangeReader;
import dev.forager.source.reader.ScanRequest;
import dev.forager.source.reader.SplitReader;
import dev.forager.vector.BatchSink;
import dev.forager.vector.RejectRow;
import java.io.IOException;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Reads splits of one source on one thread, each with the reader for its kind. Rows go to one sink,
 * laid out as {@link Source#scannedColumns}, and rejects to another, as {@link RejectRow#COLUMNS}.
 */
public final class SourceScanner implements AutoCloseable {
  private final ScanRequest request;
  private @Nullable SplitReader<FileRange> files;

  /**
   * A scanner that reports no progress.
   *
   * @param columnsRead positions in the scanned columns; the other vectors of a batch are null
   * @param satisfied asked after each batch; once it is true, reading stops
   */
  public SourceScanner(
      Source source,
      Set<Integer> columnsRead,
      Settings settings,
      Configuration configuration,
      BatchSink rows,
      BatchSink rejects,
      BooleanSupplier satisfied) {
    this(source, columnsRead, settings, configuration, rows, rejects, satisfied, ScanProgress.NONE);
  }

  public SourceScanner(
      Source source,
      Set<Integer> columnsRead,
      Settings settings,
      Configuration configuration,
      BatchSink rows,
      BatchSink rejects,
      BooleanSupplier satisfied,
      ScanProgress progress) {
    request =
        new ScanRequest(
            source,
            Set.copyOf(columnsRead),
            settings,
            configuration,
            rows,
            satisfied,
            new RejectBatcher(rejects),
            new LineCounter(progress));
  }

  /** Passes on all of the split's rows. Rejects may be held until {@link #finish}. */
  public void scan(Split split) throws IOException {
    if (!request.satisfied().getAsBoolean()) {
      request.counter().begin(split);
      request.counter().end(split, read(split));
    }
  }

  public ScanResult finish() throws IOException {
    request.rejects().flush();
    return request.counter().result(files == null ? KeyUsage.NONE : files.keyUsage());
  }

  /** Lets the buffers go. No file stays open between splits. */
  @Override
  public void close() {
    files = null;
  }

  private long read(Split split) throws IOException {
    if (split instanceof FileRange range) {
      files = files == null ? new FileRangeReader(request) : files;
      return files.read(range);
    }
    throw new IllegalArgumentException("No reader for " + split);
  }
}
