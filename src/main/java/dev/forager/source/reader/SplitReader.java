package dev.forager.source.reader;

import dev.forager.format.KeyUsage;
import dev.forager.plan.Split;
import java.io.IOException;

/** Reads one kind of split into batches, on one thread. */
public interface SplitReader<S extends Split> {
  /** Passes on all of the split's rows, and returns its number of lines as an editor counts. */
  long read(S split) throws IOException;

  /** What the splits so far showed about declared fields and their keys. Ask once, at the end. */
  default KeyUsage keyUsage() {
    return KeyUsage.NONE;
  }
}
