package dev.forager.sink.file;

import dev.forager.vector.RowSelection;
import java.io.IOException;
import org.apache.hadoop.io.Writable;

/** Turns a row into the record that an OutputFormat takes. An instance serves one thread. */
public interface RowEncoder {
  /** The table cannot hold this row. The message is the reason that users see. */
  final class Unwritable extends Exception {
    private static final long serialVersionUID = 1L;

    public Unwritable(String reason) {
      super(reason, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
    }
  }

  Class<? extends Writable> recordClass();

  /** The record, which lasts until the next call. */
  Writable encode(RowSelection rows, int position) throws IOException, Unwritable;
}
