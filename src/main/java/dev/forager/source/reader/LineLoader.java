package dev.forager.source.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.bytes.ByteSearch;
import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.format.Fault;
import dev.forager.format.KeyUsage;
import dev.forager.format.LineParser;
import dev.forager.format.registry.TableFormat;
import dev.forager.plan.BadLines;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.source.account.LineCounter;
import dev.forager.source.account.Reject;
import dev.forager.source.account.RejectBatcher;
import dev.forager.source.account.RejectPhrases;
import dev.forager.source.file.InputFile;
import dev.forager.source.file.Locations;
import dev.forager.source.file.Resume;
import dev.forager.source.lines.Transcoder;
import dev.forager.source.lines.WrittenFiles;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides what each line is: skipped, rejected or a row. */
final class LineLoader {
  /** As the reader's buffer does, this holds a full batch and stays in the cache. */
  private static final int ARENA_BYTES = 512 << 10;

  private static final int SHOWN_CHARACTERS = 200;
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  static final Fault TOO_LONG =
      new Fault(
          "the line is over 16 MiB",
          "If the file's records do not end in line breaks, set " + Setting.RECORD_DELIMITER + ".");

  /** Stops a scan under {@code forager.bad.lines=fail}. */
  static final class BadLine extends ForagerException {
    private static final long serialVersionUID = 1L;

    private final Fault fault;
    private final Reject reject;

    BadLine(Fault fault, Reject reject) {
      super(
          String.join(
              "\n",
              "Cannot load " + reject.place() + ": " + reject.reason() + ".",
              RejectPhrases.example(reject, fault),
              "Unset " + Setting.BAD_LINES + " to keep such lines in the rejects table instead."));
      this.fault = fault;
      this.reject = reject;
    }

    BadLine after(long lines) {
      return new BadLine(fault, reject.after(lines));
    }
  }

  private final LineParser parser;
  private final BatchBuilder rows;
  private final LineCounter counter;
  private final RejectBatcher rejects;
  private final BadLines mode;
  private final byte[] comment;

  /** What a blank line can be made of. */
  private final String blanks;

  private String file = "";
  private boolean writtenByLoad;
  private long linesBefore;
  private boolean withheld;
  private long rejectsFrom;
  private @Nullable Transcoder transcoder;
  private byte[] arena = new byte[0];
  private int arenaUsed;

  private byte[] text = arena;
  private int textStart;
  private int textEnd;

  LineLoader(
      Descriptor descriptor,
      Settings settings,
      BatchBuilder rows,
      LineCounter counter,
      RejectBatcher rejects) {
    TableFormat format = new TableFormat(descriptor);
    this.parser = format.parser(settings, rows.vectors());
    this.rows = rows;
    this.counter = counter;
    this.rejects = rejects;
    this.mode = BadLines.of(settings.over(descriptor.properties()));
    this.comment = format.textLayout(settings).commentPrefix().getBytes(UTF_8);
    this.blanks = format.syntax().blanks();
  }

  void begin(InputFile input, @Nullable Resume resume, @Nullable Transcoder transcoder) {
    this.file = input.path();
    this.writtenByLoad = WrittenFiles.include(input);
    this.linesBefore = resume == null ? 0 : resume.from().lineEnds();
    this.withheld = resume != null && resume.withheld();
    this.rejectsFrom = resume == null ? 0 : resume.rejectsFrom();
    this.transcoder = transcoder;
  }

  /** The bytes must stay as they are until {@link #flush}. */
  void load(byte[] bytes, int start, int end, long offset, long number) throws IOException {
    decode(bytes, start, end);
    boolean blank = isBlank();
    if (isComment() || (blank && !writtenByLoad)) {
      skip();
      return;
    }
    Fault fault = parser.parse(text, textStart, textEnd, rows.row());
    if (fault == null && withheld) {
      counter.passRow();
    } else if (fault == null) {
      rows.add(1);
    } else if (blank) {
      skip();
    } else {
      keep(fault, true, Arrays.copyOfRange(bytes, start, end), offset, number);
    }
  }

  /** As {@link #load}, for bytes that the caller is about to overwrite. */
  void loadCopy(byte[] bytes, int length, long offset, long number) throws IOException {
    if (transcoder != null) {
      load(bytes, 0, length, offset, number);
      return;
    }
    int start = reserve(length);
    System.arraycopy(bytes, 0, arena, start, length);
    arenaUsed += length;
    load(arena, start, start + length, offset, number);
  }

  /** Rejects a line without parsing it, unless it would be skipped anyway. */
  void reject(Fault fault, byte[] bytes, int start, int end, long offset, long number)
      throws IOException {
    decode(bytes, start, end);
    if (!fault.equals(TOO_LONG) && (isComment() || isBlank())) {
      skip();
    } else {
      if (TextReader.isHalfLine(fault)) {
        counter.excuseReject();
      }
      keep(fault, false, Arrays.copyOfRange(bytes, start, end), offset, number);
    }
  }

  /** The load that takes a withheld file's rows will count its skipped lines too. */
  void skip() {
    if (!withheld) {
      counter.skip();
    }
  }

  void flush() throws IOException {
    rows.flush();
    arenaUsed = 0;
  }

  KeyUsage keyUsage() {
    return parser.keyUsage();
  }

  private void decode(byte[] bytes, int start, int end) throws IOException {
    if (transcoder == null) {
      text = bytes;
      textStart = start;
      textEnd = end;
    } else {
      textStart = reserve(Transcoder.room(end - start));
      text = arena;
      textEnd = transcoder.toUtf8(bytes, start, end, arena, textStart);
      arenaUsed = textEnd;
    }
    // Files that were joined end to end have a mark where each began.
    if (mode != BadLines.NULL && ByteSearch.startsWith(text, textStart, textEnd, BYTE_ORDER_MARK)) {
      textStart += BYTE_ORDER_MARK.length;
    }
  }

  /** Returns where in the arena there is room for this many bytes. */
  private int reserve(int length) throws IOException {
    if (rows.row() == 0) {
      arenaUsed = 0;
    }
    if (length > arena.length - arenaUsed) {
      flush();
    }
    if (arenaUsed == 0 && arena.length != Math.max(length, ARENA_BYTES)) {
      arena = new byte[Math.max(length, ARENA_BYTES)];
    }
    return arenaUsed;
  }

  private boolean isComment() {
    return comment.length > 0 && ByteSearch.startsWith(text, textStart, textEnd, comment);
  }

  private boolean isBlank() {
    for (int at = textStart; at < textEnd; at++) {
      if (blanks.indexOf(text[at]) < 0) {
        return false;
      }
    }
    return mode != BadLines.NULL;
  }

  private void keep(Fault fault, boolean fromParser, byte[] raw, long offset, long number)
      throws IOException {
    if (offset < rejectsFrom) {
      counter.passReject();
      return;
    }
    String line = new String(text, textStart, textEnd - textStart, UTF_8);
    Supplier<Reject> example =
        () ->
            new Reject(
                Locations.shown(file),
                linesBefore + number,
                offset,
                Printable.of(fault.reason()),
                shortened(line),
                fromParser ? parser.explain(text, textStart, textEnd) : null);
    if (mode == BadLines.FAIL) {
      throw new BadLine(fault, example.get());
    }
    counter.reject(fault, example);
    rejects.add(file, offset, fault.reason(), line, raw);
  }

  private static String shortened(String line) {
    return line.codePointCount(0, line.length()) <= SHOWN_CHARACTERS
        ? Printable.of(line)
        : Printable.of(line.substring(0, line.offsetByCodePoints(0, SHOWN_CHARACTERS))) + "...";
  }
}
