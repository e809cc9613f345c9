package dev.forager.source.reader;

import dev.forager.error.ForagerException;
import dev.forager.format.KeyUsage;
import dev.forager.format.registry.TextLayout;
import dev.forager.source.file.FileRange;
import dev.forager.source.lines.LineReader;
import dev.forager.source.lines.TextFiles;
import dev.forager.source.lines.Transcoder;
import java.io.IOException;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Gives our parser the lines that a table's own InputFormat supplies, such as a SequenceFile's. */
final class InputFormatReader implements SplitReader<FileRange> {
  private static final int EXCERPT_BYTES = 64 << 10;

  private final HadoopRecords records;
  private final @Nullable Transcoder transcoder;
  private final LineLoader loader;
  private final BatchBuilder rows;

  InputFormatReader(
      HadoopRecords records, TextLayout layout, LineLoader loader, BatchBuilder rows) {
    this.records = records;
    this.transcoder = new TextFiles(layout, records.job()).transcoder();
    this.loader = loader;
    this.rows = rows;
  }

  @Override
  public long read(FileRange range) throws IOException {
    loader.begin(range.file(), null, transcoder);
    try {
      long count = records.read(range, (value, offset, n) -> load(range, value, offset, n));
      loader.flush();
      return count;
    } catch (LineLoader.BadLine bad) {
      throw range.isFirst() ? bad : bad.after(recordsBefore(range));
    }
  }

  @Override
  public KeyUsage keyUsage() {
    return loader.keyUsage();
  }

  private boolean load(FileRange range, Writable value, long offset, long number)
      throws IOException {
    if (!(value instanceof BinaryComparable line)) {
      throw new ForagerException(
          String.format(
              "Cannot read %s: its InputFormat gives %s, but the table's SerDe takes Text.",
              range.file().shown(), value.getClass().getName()));
    }
    if (line.getLength() > LineReader.LONGEST_LINE) {
      loader.reject(LineLoader.TOO_LONG, line.getBytes(), 0, EXCERPT_BYTES, offset, number);
    } else {
      loader.loadCopy(line.getBytes(), line.getLength(), offset, number);
    }
    return !rows.hasEnough();
  }

  private long recordsBefore(FileRange range) throws IOException {
    return records.read(range.slice(0, range.start()), (value, offset, number) -> true);
  }
}
