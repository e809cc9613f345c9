package dev.forager.scan;

import dev.forager.format.Fault;
import dev.forager.format.KeyUsage;
import dev.forager.input.LineReader;
import dev.forager.input.Margins;
import dev.forager.input.Resume;
import dev.forager.input.TextFile;
import dev.forager.input.TextFiles;
import dev.forager.input.TextLayout;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Reads text files with our own line reader. This is the main path. */
final class TextReader implements RangeReader {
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
          "this is the rest of a line that an earlier load took as finished",
          "Have the program that writes the file end each line as it writes it.");

  private final TextLayout layout;
  private final TextFiles files;
  private final LineReader lines;
  private final LineLoader loader;
  private final Rows rows;
  private final Tally tally;

  TextReader(
      TextLayout layout,
      Configuration configuration,
      LineReader lines,
      LineLoader loader,
      Rows rows,
      Tally tally) {
    this.layout = layout;
    this.files = new TextFiles(layout, configuration);
    this.lines = lines;
    this.loader = loader;
    this.rows = rows;
    this.tally = tally;
  }

  @Override
  public long read(Range range) throws IOException {
    Resume resume = range.resume();
    long first = resume == null ? 0 : resume.offset();
    try (TextFile file = files.open(range.file())) {
      long start = range.isFirst() ? first : file.cutPoint(range.start(), range.end());
      if (start == TextFile.END) {
        return 0;
      }
      long end = range.isLast() ? TextFile.END : file.cutPoint(range.end(), TextFile.END);
      loader.begin(range.file(), resume == null ? 0 : resume.lineEnds(), file.transcoder());
      try {
        return resume == null ? readAll(file, start, end) : readNew(file, start, end, resume);
      } catch (LineLoader.BadLine bad) {
        throw start == first ? bad : bad.after(countLines(file, first, start));
      }
    }
  }

  @Override
  public KeyUsage keyUsage() {
    return loader.keyUsage();
  }

  private long readAll(TextFile file, long start, long end) throws IOException {
    Margins margins = file.margins(layout, lines);
    file.read(lines, start, end);
    return loadLines(file, margins, -1);
  }

  /** The second check sees a file that was truncated and written again while it was read. */
  private long readNew(TextFile file, long start, long end, Resume resume) throws IOException {
    file.verify(resume.seal());
    Margins margins = file.margins(layout, lines);
    file.readTracked(lines, start, end, resume.mayGrow());
    long count = loadLines(file, margins, resume.midLine() ? resume.offset() : -1);
    file.verify(resume.seal());
    tally.track(file.extent(lines, start));
    return count;
  }

  private long loadLines(TextFile file, Margins margins, long midLineOffset) throws IOException {
    while (!rows.hasEnough() && lines.fill()) {
      loadBuffer(file, margins, midLineOffset);
      loader.flush();
      tally.reach(file.storedPosition());
    }
    return lines.linesPassed();
  }

  private void loadBuffer(TextFile file, Margins margins, long midLineOffset) throws IOException {
    while (!rows.hasEnough() && lines.next()) {
      long offset = lines.offset();
      if (margins.isHeaderOrFooter(offset)) {
        tally.skip();
        continue;
      }
      Fault fault = faultOfPlace(file, margins, midLineOffset);
      if (fault == null) {
        loader.load(lines.bytes(), lines.start(), lines.end(), offset, lines.number());
      } else {
        loader.reject(fault, lines.bytes(), lines.start(), lines.end(), offset, lines.number());
      }
    }
  }

  /** What is wrong with the line, whatever it says. */
  private @Nullable Fault faultOfPlace(TextFile file, Margins margins, long midLineOffset) {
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
    return !lines.isTerminated() && file.lastLineGoesOn() ? BEING_WRITTEN : null;
  }

  private long countLines(TextFile file, long start, long end) throws IOException {
    file.read(lines, start, end);
    while (lines.fill()) {
      while (lines.next()) {
        // The reader does the counting.
      }
    }
    return lines.linesPassed();
  }
}
