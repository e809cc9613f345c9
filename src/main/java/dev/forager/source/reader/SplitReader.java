package dev.forager.source.reader;

import dev.forager.format.KeyUsage;
import dev.forager.source.file.FileRange;
import java.io.IOException;

/** Reads the ranges of one partition into its {@link BatchBuilder}. */
public interface SplitReader {
  /** Passes on all of the range's rows, and returns its number of lines as an editor counts. */
  long read(FileRange range) throws IOException;

  default KeyUsage keyUsage() {
    return KeyUsage.NONE;
  }
}
