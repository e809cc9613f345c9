package dev.forager.scan;

import dev.forager.format.KeyUsage;
import java.io.IOException;

/** Reads the ranges of one partition into its {@link Rows}. */
interface RangeReader {
  /** Passes on all of the range's rows, and returns its number of lines as an editor counts. */
  long read(Range range) throws IOException;

  default KeyUsage keyUsage() {
    return KeyUsage.NONE;
  }
}
