package dev.forager.source.lines;

import dev.forager.format.registry.TextLayout;
import java.io.IOException;

/** Finds a file's margins before its lines are read, so that any part can be read on its own. */
final class MarginFinder {
  private static final int FIRST_LOOK_BYTES = 32 << 10;

  private final TextFile file;
  private final TextLayout layout;
  private final LineReader reader;

  private long headerEnd;
  private long bodyStart;
  private long bodyEnd = TextFile.END;
  private long footerStart = TextFile.END;

  MarginFinder(TextFile file, TextLayout layout, LineReader reader) {
    this.file = file;
    this.layout = layout;
    this.reader = reader;
  }

  Margins find() throws IOException {
    if (layout.headerLines() > 0) {
      findHeader();
    }
    for (long bytes = FIRST_LOOK_BYTES; layout.footerLines() > 0; bytes *= 4) {
      long start = file.startOfLast(bytes);
      if (findFooterAfter(start) || start == 0) {
        break;
      }
    }
    return new Margins(headerEnd, bodyStart, bodyEnd, footerStart);
  }

  private void findHeader() throws IOException {
    long written = 0;
    file.read(reader, 0, TextFile.END);
    for (long i = 0; i < layout.headerLines() && reader.advance(); i++) {
      written += file.isBlank(reader) ? 0 : 1;
    }
    headerEnd = reader.reached();
    if (written == 0 && !layout.lenient()) {
      while (written < layout.headerLines() && reader.advance()) {
        written += file.isBlank(reader) ? 0 : 1;
      }
    }
    bodyStart = reader.reached();
  }

  /** Returns whether there were enough lines after the start to be sure. */
  private boolean findFooterAfter(long start) throws IOException {
    LastOffsets all = new LastOffsets(layout.footerLines());
    LastOffsets written = new LastOffsets(layout.footerLines());
    file.read(reader, start, TextFile.END);
    while (reader.advance()) {
      all.add(reader.offset());
      if (!file.isBlank(reader)) {
        written.add(reader.offset());
      }
    }
    footerStart = all.oldest();
    boolean inDoubt = !layout.lenient() && written.newest < footerStart;
    bodyEnd = inDoubt ? written.oldest() : footerStart;
    return written.count >= layout.footerLines();
  }

  private static final class LastOffsets {
    private final long[] ring;
    private long count;
    private long newest;

    LastOffsets(int size) {
      ring = new long[size];
    }

    void add(long offset) {
      ring[(int) (count++ % ring.length)] = offset;
      newest = offset;
    }

    /** 0 while the ring is not full, because then every line so far is among the last. */
    long oldest() {
      return ring[(int) (count % ring.length)];
    }
  }
}
