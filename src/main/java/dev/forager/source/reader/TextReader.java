package dev.forager.source.reader;

import dev.forager.format.Fault;
import dev.forager.format.KeyUsage;
import dev.forager.format.registry.TextLayout;
import dev.forager.source.account.LineCounter;
import dev.forager.source.codec.CorruptFileException;
import dev.forager.source.file.FileRange;
import dev.forager.source.file.InputFile;
import dev.forager.source.file.OpenFiles;
import dev.forager.source.file.Prefix;
import dev.forager.source.file.Resume;
import dev.forager.source.lines.LineReader;
import dev.forager.source.lines.Margins;
import dev.forager.source.lines.TextFile;
import dev.forager.source.lines.TextFiles;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Reads text files with our own line reader. This is the main path. */
final class TextReader implements SplitReader<FileRange> {
  private static final String WHOLE_LINES =
      "Have the program that writes the file write each line whole, with its line end.";
  private static final Fault MAY_BE_HEADER =
      new Fault(
          "this may be the header: the lines that " + TextLayout.HEADER_LINES + " skips are blank",
          "Remove the blank lines at the top, or count them in " + TextLayout.HEADER_LINES + ".");
  private static final Fault MAY_BE_FOOTER =
      new Fault(
          "this may be the footer: the lines that " + TextLayout.FOOTER_LINES + " skips are blank",
          "Remove the blank lines at the end, or count them in " + TextLayout.FOOTER_LINES + ".");
  private static final Fault BEING_WRITTEN =
      new Fault(
          "the line was still being written when the load began",
          "For files that grow, SET forager.incremental=true.");
  private static final Fault REST_OF_LINE =
      new Fault(
          "this is the rest of a line that was cut by rotation, or taken as finished by an earlier load",
          WHOLE_LINES);
  private static final Fault CUT_SHORT =
      new Fault("the log was copied and truncated in the middle of this line", WHOLE_LINES);

  private final TextLayout layout;
  private final TextFiles files;
  private final OpenFiles openFiles;
  private final LineReader lines;
  private final LineLoader loader;
  private final BatchBuilder rows;
  private final LineCounter counter;

  TextReader(
      TextLayout layout,
      Configuration configuration,
      OpenFiles openFiles,
      LineReader lines,
      LineLoader loader,
      BatchBuilder rows,
      LineCounter counter) {
    this.layout = layout;
    this.files = new TextFiles(layout, configuration);
    this.openFiles = openFiles;
    this.lines = lines;
    this.loader = loader;
    this.rows = rows;
    this.counter = counter;
  }

  static boolean isHalfLine(Fault fault) {
    return fault.equals(CUT_SHORT) || fault.equals(REST_OF_LINE);
  }

  @Override
  public long read(FileRange range) throws IOException {
    Resume resume = range.resume();
    long first = resume == null ? 0 : resume.from().bytes();
    try (TextFile file = files.open(range.file())) {
      long start = range.isFirst() ? first : file.cutPoint(range.start(), range.end());
      if (start == TextFile.END) {
        return 0;
      }
      long end = range.isLast() ? TextFile.END : file.cutPoint(range.end(), TextFile.END);
      loader.begin(range.file(), resume, file.transcoder());
      try {
        return resume == null
            ? readAll(file, range.file(), start, end)
            : readNew(file, start, end, resume);
      } catch (LineLoader.BadLine bad) {
        throw start == first ? bad : bad.after(countLines(file, first, start));
      }
    } catch (CorruptFileException e) {
      if (resume == null) {
        throw e;
      }
      // The commit step drops this load's rows, and has it made again without the file.
      counter.markBroken(String.valueOf(e.getMessage()));
      return 0;
    }
  }

  @Override
  public KeyUsage keyUsage() {
    return loader.keyUsage();
  }

  private long readAll(TextFile file, InputFile input, long start, long end) throws IOException {
    Margins margins = file.margins(layout, lines);
    file.read(lines, start, end);
    return loadLines(file, margins, -1, () -> unended(file, input));
  }

  /** The second check sees a file that was truncated and written again while it was read. */
  private long readNew(TextFile file, long start, long end, Resume resume) throws IOException {
    file.verify(resume.seal());
    Margins margins = file.margins(layout, lines);
    file.readTracked(lines, start, end, resume.lastLine() == Resume.LastLine.WAITS);
    Prefix from = resume.from();
    Optional<Fault> unended =
        Optional.of(CUT_SHORT).filter(cut -> resume.lastLine() == Resume.LastLine.IS_CUT);
    long count = loadLines(file, margins, from.midLine() ? from.bytes() : -1, () -> unended);
    file.verify(resume.seal());
    counter.track(file.extent(lines, start));
    return count;
  }

  private Optional<Fault> unended(TextFile file, InputFile input) {
    boolean goesOn = !input.isCompressed() && (file.lastLineGoesOn() || openFiles.hasWriter(input));
    return goesOn ? Optional.of(BEING_WRITTEN) : Optional.empty();
  }

  /**
   * @param unended what is wrong with a last line that has no line end
   */
  private long loadLines(
      TextFile file, Margins margins, long midLineOffset, Supplier<Optional<Fault>> unended)
      throws IOException {
    while (!rows.hasEnough() && lines.fill()) {
      loadBuffer(margins, midLineOffset, unended);
      loader.flush();
      counter.reach(file.storedPosition());
    }
    return lines.linesPassed();
  }

  private void loadBuffer(Margins margins, long midLineOffset, Supplier<Optional<Fault>> unended)
      throws IOException {
    while (!rows.hasEnough() && lines.next()) {
      long offset = lines.offset();
      if (margins.isHeaderOrFooter(offset)) {
        loader.skip();
        continue;
      }
      Fault fault = faultOfPlace(margins, midLineOffset, unended);
      if (fault == null) {
        loader.load(lines.bytes(), lines.start(), lines.end(), offset, lines.number());
      } else {
        loader.reject(fault, lines.bytes(), lines.start(), lines.end(), offset, lines.number());
      }
    }
  }

  /** What is wrong with the line, whatever it says. */
  private @Nullable Fault faultOfPlace(
      Margins margins, long midLineOffset, Supplier<Optional<Fault>> unended) {
    long offset = lines.offset();
    if (lines.isTooLong()) {
      return LineLoader.TOO_LONG;
    }
    if (!margins.isBody(offset)) {
      return offset < margins.bodyStart() ? MAY_BE_HEADER : MAY_BE_FOOTER;
    }
    if (offset == midLineOffset) {
      return REST_OF_LINE;
    }
    return lines.isTerminated() ? null : unended.get().orElse(null);
  }

  private long countLines(TextFile file, long start, long end) throws IOException {
    file.read(lines, start, end);
    lines.passAll();
    return lines.linesPassed();
  }
}
