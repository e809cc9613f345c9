package dev.forager.output;

import java.io.IOException;
import org.apache.hadoop.io.Writable;

/** Turns a row into the record that an OutputFormat takes. An instance serves one thread. */
interface RowEncoder {
  /** The table cannot hold this row. The message is the reason that users see. */
  final class Unwritable extends Exception {
    private static final long serialVersionUID = 1L;

    Unwritable(String reason) {
      super(reason, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
    }
  }

  Class<? extends Writable> recordClass();

  /** The record, which lasts until the next call. */
  Writable encode(Rows rows, int position) throws IOException, Unwritable;
}
