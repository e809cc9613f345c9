package dev.forager.output;

import java.io.IOException;
import org.apache.hadoop.io.Writable;

/** A file that takes one record at a time. */
abstract class EncodedFile implements RowFile {
  private final RowEncoder encoder;
  private final ValueGuard guard;
  private final Refusals refusals;

  EncodedFile(RowEncoder encoder, ValueGuard guard, Refusals refusals) {
    this.guard = guard;
    this.encoder = encoder;
    this.refusals = refusals;
  }

  abstract void append(Writable record) throws IOException, RowEncoder.Unwritable;

  @Override
  public int write(Rows offered) throws IOException {
    Rows rows = guard.admit(offered, refusals);
    int written = 0;
    for (int i = 0; i < rows.count(); i++) {
      try {
        append(encoder.encode(rows, rows.position(i)));
        written++;
      } catch (RowEncoder.Unwritable e) {
        refusals.add(rows, rows.position(i), String.valueOf(e.getMessage()));
      }
    }
    return written;
  }
}
