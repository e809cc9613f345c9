package dev.forager.source.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.source.file.Checksum;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Gives lines where they lie in its buffer, which serves one input after another. Lines stay in
 * place until the next {@link #fill}, so the caller drives both loops:
 *
 * <pre>{@code
 * while (reader.fill()) {
 *   while (reader.next()) { ... }
 *   // finish with the lines here
 * }
 * }</pre>
 */
public final class LineReader {
  public static final int LONGEST_LINE = 16 << 20;

  /** Holds a full batch of typical log lines, and still fits a core's own cache. */
  private static final int BUFFER_BYTES = 512 << 10;

  /** Of a line that is too long, this share of the limit is kept: 64 KiB. */
  private static final int EXCERPT_SHARE = 256;

  private final int bufferBytes;
  private final int longestLine;

  private InputStream in = InputStream.nullInputStream();
  private LineEnds ends;
  private boolean complete;
  private @Nullable Checksum checksum;

  private byte[] buffer;
  private long bufferOffset;
  private int position;
  private int limit;
  private boolean ended;
  private @Nullable LongLine passing;

  private byte[] bytes;
  private int start;
  private int end;
  private long offset;
  private long number;
  private long linesPassed;
  private boolean tooLong;
  private boolean terminated;

  /** A line that is being passed over, and the checksum of what came before it. */
  private static final class LongLine {
    final byte[] excerpt;
    final long offset;
    final long checksumBefore;

    LongLine(byte[] excerpt, long offset, long checksumBefore) {
      this.excerpt = excerpt;
      this.offset = offset;
      this.checksumBefore = checksumBefore;
    }
  }

  /** A reader with no input yet, to give to {@link TextFile}. */
  public LineReader() {
    this(BUFFER_BYTES, LONGEST_LINE);
  }

  LineReader(int bufferBytes, int longestLine) {
    this.bufferBytes = bufferBytes;
    this.longestLine = longestLine;
    this.buffer = new byte[bufferBytes];
    this.bytes = buffer;
    this.ends = new Newlines(new Encoding(UTF_8, new byte[0]));
  }

  /** Reads the UTF-8 lines of a stream, which the caller closes. */
  public static LineReader of(InputStream in) {
    LineReader reader = new LineReader();
    reader.begin(in, 0, reader.ends, true, null);
    return reader;
  }

  /** Unless the input is {@code complete}, what follows its last line end is left unread. */
  void begin(
      InputStream in, long offset, LineEnds ends, boolean complete, @Nullable Checksum checksum) {
    this.in = in;
    this.ends = ends;
    this.complete = complete;
    this.checksum = checksum;
    bufferOffset = offset;
    position = 0;
    limit = 0;
    ended = false;
    passing = null;
    linesPassed = 0;
  }

  /** Reads more, once {@link #next} has said false. Returns false when nothing is left. */
  public boolean fill() throws IOException {
    if (!ended && limit - position >= largestBuffer()) {
      beginPassing();
    }
    dropRead();
    if (ended) {
      return false;
    }
    int count = in.read(buffer, limit, buffer.length - limit);
    ended = count < 0;
    limit += Math.max(count, 0);
    return true;
  }

  /** Moves to the next line that is wholly in the buffer, if there is one. */
  public boolean next() {
    if (passing != null) {
      return finishPassing(passing);
    }
    if (position == limit || !findEnd(ends)) {
      return false;
    }
    tooLong = end - start > longestLine;
    if (tooLong) {
      end = start + longestLine / EXCERPT_SHARE;
    }
    return true;
  }

  /** Moves to the next line, for a caller that keeps none. Returns false at the end. */
  boolean advance() throws IOException {
    while (!next()) {
      if (!fill()) {
        return false;
      }
    }
    return true;
  }

  /** Reads to the end, only to count. */
  public void passAll() throws IOException {
    while (advance()) {
      // The counts are kept as each line is found.
    }
  }

  private boolean findEnd(LineEnds finder) {
    boolean last = ended && complete;
    int found = finder.find(buffer, position, limit, last);
    if (found == LineEnds.NONE && !last) {
      return false;
    }
    bytes = buffer;
    start = position;
    offset = bufferOffset + position;
    end = found == LineEnds.NONE ? limit : found;
    position = found == LineEnds.NONE ? limit : finder.next;
    terminated = position > end;
    number = linesPassed + 1;
    linesPassed = number + finder.innerBreaks;
    return true;
  }

  private void beginPassing() {
    dropRead();
    byte[] excerpt = Arrays.copyOf(buffer, longestLine / EXCERPT_SHARE);
    passing = new LongLine(excerpt, bufferOffset, checksum());
    position = ends.inMidLine().next;
  }

  private boolean finishPassing(LongLine line) {
    if (!findEnd(ends.inMidLine())) {
      position = ends.inMidLine().next;
      return false;
    }
    passing = null;
    bytes = line.excerpt;
    start = 0;
    end = bytes.length;
    offset = line.offset;
    tooLong = true;
    return true;
  }

  /** Moves the unread bytes to the front of a buffer that has room for more. */
  private void dropRead() {
    if (checksum != null) {
      checksum.add(buffer, 0, position);
    }
    int unread = limit - position;
    byte[] target = buffer;
    if (unread == buffer.length && unread < largestBuffer()) {
      target = new byte[2 * unread >= longestLine ? largestBuffer() : 2 * unread];
    } else if (buffer.length > bufferBytes && unread < bufferBytes / 2) {
      target = new byte[bufferBytes];
    }
    if (position > 0 || target.length != buffer.length) {
      System.arraycopy(buffer, position, target, 0, unread);
    }
    buffer = target;
    bufferOffset += position;
    position = 0;
    limit = unread;
  }

  private int largestBuffer() {
    return Math.max(bufferBytes, longestLine + ends.reach());
  }

  /**
   * The array that holds the line, from {@link #start} up to {@link #end}, without its line end.
   */
  public byte[] bytes() {
    return bytes;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  /** Where the line begins in its file, after decompression. */
  public long offset() {
    return offset;
  }

  /** The line's number from where reading began, as an editor counts. */
  public long number() {
    return number;
  }

  /** Whether the line is over {@link #LONGEST_LINE}. Only its beginning is given. */
  public boolean isTooLong() {
    return tooLong;
  }

  /** Whether a line end followed the line. Only the last line can lack one. */
  public boolean isTerminated() {
    return terminated;
  }

  /** The lines given so far, as an editor counts. */
  public long linesPassed() {
    return linesPassed;
  }

  /** Where the first line that has not been given begins. */
  public long reached() {
    return passing == null ? bufferOffset + position : passing.offset;
  }

  /** After the last fill: whether an unfinished line was left unread. */
  public boolean hasUnread() {
    return passing != null || position < limit;
  }

  /** After the last fill: the checksum of the bytes up to {@link #reached}, if one was kept. */
  long checksum() {
    if (passing != null) {
      return passing.checksumBefore;
    }
    return checksum == null ? 0 : checksum.value();
  }
}
