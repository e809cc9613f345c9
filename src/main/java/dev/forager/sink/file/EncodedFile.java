package dev.forager.sink.file;

import dev.forager.vector.RowSelection;
import java.io.IOException;
import org.apache.hadoop.io.Writable;

/** A file that takes one record at a time. */
public abstract class EncodedFile implements RowFile {
  private final RowEncoder encoder;
  private final ValueGuard guard;
  private final RefusedRows refusals;

  public EncodedFile(RowEncoder encoder, ValueGuard guard, RefusedRows refusals) {
    this.guard = guard;
    this.encoder = encoder;
    this.refusals = refusals;
  }

  public abstract void append(Writable record) throws IOException, RowEncoder.Unwritable;

  @Override
  public int write(RowSelection offered) throws IOException {
    RowSelection rows = guard.admit(offered, refusals);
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
