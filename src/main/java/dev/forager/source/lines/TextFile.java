package dev.forager.source.lines;

import dev.forager.format.registry.TextLayout;
import dev.forager.source.file.ChangedFileException;
import dev.forager.source.file.Checksum;
import dev.forager.source.file.Extent;
import dev.forager.source.file.FileContent;
import dev.forager.source.file.InputFile;
import dev.forager.source.file.Prefix;
import dev.forager.source.file.Seal;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An open file of lines. Offsets count its bytes after decompression. */
public final class TextFile implements Closeable {
  /** As the end of a read: all that the file had when it was listed. */
  public static final long END = Long.MAX_VALUE;

  private static final int PROBE_BYTES = 64 << 10;

  private final InputFile file;
  private final FileContent content;
  private final int markLength;
  private final Encoding encoding;
  private final LineEnds ends;

  TextFile(InputFile file, FileContent content, int markLength, Encoding encoding, LineEnds ends) {
    this.file = file;
    this.content = content;
    this.markLength = markLength;
    this.encoding = encoding;
    this.ends = ends;
  }

  /** Null if the lines are UTF-8 already. */
  public @Nullable Transcoder transcoder() {
    return encoding.transcoder();
  }

  /**
   * The first place in {@code [from, to)} where an uncompressed file can be cut between two lines,
   * or {@link #END}. Two tasks that share an offset find the same place after it, so each line goes
   * to exactly one of them.
   */
  public long cutPoint(long from, long to) {
    int unit = encoding.unit();
    long stop = Math.min(to, file.length());
    int step = Math.max(PROBE_BYTES, ends.reach());
    long first = Math.max(markLength + unit, (from + unit - 1) / unit * unit);
    for (long at = first; at < stop; at += step) {
      long base = Math.max(markLength, at - ends.reach());
      long until = Math.min(stop, at + step);
      byte[] window = new byte[(int) (Math.min(file.length(), until + ends.reach()) - base)];
      content.stored().read(base, window, 0, window.length);
      int found = ends.firstSureStart(window, (int) (at - base), (int) (until - base));
      if (found != LineEnds.NONE) {
        return base + found;
      }
    }
    return END;
  }

  /** Points the reader at the lines between two line starts. */
  public void read(LineReader reader, long start, long end) {
    begin(reader, start, end, true, null);
  }

  /**
   * As {@link #read}, but keeps what {@link #extent} needs. If the file {@code mayGrow}, a last
   * line with no line end is left unread.
   */
  public void readTracked(LineReader reader, long start, long end, boolean mayGrow) {
    Checksum checksum = new Checksum();
    checksum.add(content.head(), 0, start == 0 ? markLength : 0);
    // HDFS lists a file that is open for writing with an old time and too short a length.
    boolean complete = end != END || !(mayGrow || lastLineGoesOn());
    begin(reader, start, end, complete, checksum);
  }

  /** As {@link #read}, from a line start to any offset. A line that does not end is left unread. */
  void readEnded(LineReader reader, long start, long end) {
    begin(reader, start, end, false, null);
  }

  private void begin(
      LineReader reader, long start, long end, boolean complete, @Nullable Checksum checksum) {
    long first = Math.max(start, markLength);
    content.select(first, end);
    reader.begin(content, first, ends, complete, checksum);
  }

  /** What a finished {@link #readTracked} from {@code start} covered. */
  public Extent extent(LineReader reader, long start) {
    boolean midLine = reader.linesPassed() > 0 && !reader.isTerminated();
    return new Extent(
        start,
        reader.reached(),
        reader.linesPassed() - (midLine ? 1 : 0),
        reader.checksum(),
        midLine,
        reader.hasUnread());
  }

  /** Fails unless the file is still the one from which the seal was taken. */
  public void verify(long seal) {
    if (Seal.of(content.stored(), file.length()) != seal) {
      throw new ChangedFileException(file);
    }
  }

  /** Whether the file has grown since it was listed, in the middle of its last line. */
  public boolean lastLineGoesOn() {
    if (file.isCompressed()) {
      return false;
    }
    byte[] more = new byte[ends.inMidLine().reach()];
    int count = content.stored().readAvailable(file.length(), more, 0, more.length);
    return count > 0 && ends.inMidLine().find(more, 0, count, true) != 0;
  }

  /** The whole characters of zero that the file begins with, if there are several. */
  Prefix hole() {
    byte[] chunk = new byte[FileContent.HEAD_BYTES];
    Checksum checksum = new Checksum();
    long length = 0;
    content.select(0, END);
    for (int zeros = chunk.length; zeros == chunk.length; length += zeros) {
      int count = Math.max(0, content.read(chunk, 0, chunk.length));
      int other = Arrays.mismatch(chunk, 0, count, new byte[count], 0, count);
      zeros = (other < 0 ? count : other) / encoding.unit() * encoding.unit();
      checksum.add(chunk, 0, zeros);
    }
    return length > encoding.unit() ? new Prefix(length, checksum.value(), 0, false) : Prefix.EMPTY;
  }

  /** Finds the header and the footer, using up whatever the reader was reading. */
  public Margins margins(TextLayout layout, LineReader reader) throws IOException {
    return new MarginFinder(this, layout, reader).find();
  }

  /** How far reading has come in the file as it is stored. */
  public long storedPosition() {
    return content.storedPosition();
  }

  /** A line start near the end, with at least this many bytes after it; 0 if there is none. */
  long startOfLast(long bytes) {
    if (file.isCompressed() || bytes >= file.length() / 2 || !canSplit()) {
      return 0;
    }
    long found = cutPoint(file.length() - 2 * bytes, file.length() - bytes);
    return found == END ? startOfLast(2 * bytes) : found;
  }

  private boolean canSplit() {
    return !(ends instanceof RecordDelimiter) || encoding.isSelfSynchronizing();
  }

  /** Whether the reader's line holds nothing but spaces and line breaks. */
  boolean isBlank(LineReader line) {
    int unit = encoding.unit();
    for (int at = line.start(); at + unit <= line.end(); at += unit) {
      if (" \r\n".indexOf(encoding.unitAt(line.bytes(), at)) < 0) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void close() {
    content.close();
  }
}
