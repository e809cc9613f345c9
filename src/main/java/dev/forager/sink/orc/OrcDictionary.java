package dev.forager.sink.orc;

import dev.forager.bytes.ByteTable;
import dev.forager.bytes.KeySort;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.io.Text;
import org.apache.orc.impl.Dictionary;

/**
 * A stripe's distinct strings in a hash table. orc-core's own red-black tree costs more than the
 * rest of a load together. ORC's specification wants them sorted, which is done once, when the
 * stripe is written.
 */
final class OrcDictionary implements Dictionary {
  /** A smaller table stays in the processor's cache by itself. */
  private static final int CACHED_BYTES = 128 << 10;

  private ByteTable table = new ByteTable();

  /** False once orc-core has found too few repeats, and writes the column without a dictionary. */
  private boolean inUse;

  /** Announces the values that are about to be added. */
  void expect(BytesColumnVector values, int count, int[] scratch) {
    if (inUse && !values.isRepeating && table.memory() > CACHED_BYTES) {
      table.prefetch(values, count, scratch);
    }
    inUse = false;
  }

  @Override
  public int add(byte[] bytes, int start, int length) {
    inUse = true;
    return table.add(bytes, start, length);
  }

  @Override
  public void visit(Visitor visitor) throws IOException {
    Entry entry = new Entry();
    for (int id : KeySort.ids(table)) {
      entry.id = id;
      visitor.visit(entry);
    }
  }

  @Override
  public void clear() {
    table = new ByteTable();
  }

  @Override
  public void getText(Text result, int id) {
    result.set(table.keys(), table.start(id), table.length(id));
  }

  @Override
  public ByteBuffer getText(int id) {
    return ByteBuffer.wrap(table.keys(), table.start(id), table.length(id));
  }

  @Override
  public int writeTo(OutputStream out, int id) throws IOException {
    out.write(table.keys(), table.start(id), table.length(id));
    return table.length(id);
  }

  @Override
  public int size() {
    return table.size();
  }

  @Override
  public long getSizeInBytes() {
    return table.memory();
  }

  private final class Entry implements VisitorContext {
    int id;

    @Override
    public int getOriginalPosition() {
      return id;
    }

    @Override
    public void writeBytes(OutputStream out) throws IOException {
      writeTo(out, id);
    }

    @Override
    public Text getText() {
      Text text = new Text();
      OrcDictionary.this.getText(text, id);
      return text;
    }

    @Override
    public int getLength() {
      return table.length(id);
    }
  }
}
