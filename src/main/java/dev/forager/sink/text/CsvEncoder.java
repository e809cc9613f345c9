package dev.forager.sink.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteSearch;
import dev.forager.format.csv.CsvSyntax;
import dev.forager.plan.Column;
import dev.forager.sink.file.RowEncoder;
import dev.forager.vector.RowSelection;
import dev.forager.vector.ValueReader;
import java.util.List;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/**
 * Lays a row out as OpenCSVSerde does: each value in quotes, and nothing for a NULL. That SerDe
 * itself writes one character of a long separator, and escapes that its own reader misreads.
 */
final class CsvEncoder implements RowEncoder {
  private final List<Column> columns;
  private final List<ValueReader> readers;
  private final byte[] separator;
  private final byte quote;
  private final byte escape;

  /** What a reader takes for an escape, whether or not the table declares it. */
  private final byte readersEscape;

  private final Buffer line = new Buffer();
  private final Text record = new Text();

  CsvEncoder(List<Column> columns, CsvSyntax syntax) {
    for (Column column : columns) {
      if (!(column.typeInfo() instanceof PrimitiveTypeInfo) || column.type().equals("binary")) {
        throw new IllegalArgumentException(
            "OpenCSVSerde cannot hold the " + column.type() + " column " + column.name() + ".");
      }
    }

    this.columns = columns;
    this.readers = columns.stream().map(column -> ValueReader.of(column.typeInfo())).toList();
    this.separator = syntax.separator().getBytes(UTF_8);
    this.quote = (byte) syntax.quote();
    this.escape = (byte) syntax.escape();
    this.readersEscape = syntax.declaresEscape() ? escape : (byte) CsvSyntax.BACKSLASH;
  }

  @Override
  public Class<? extends Writable> recordClass() {
    return Text.class;
  }

  @Override
  public Writable encode(RowSelection rows, int position) throws Unwritable {
    line.clear();
    for (int column = 0; column < readers.size(); column++) {
      if (column > 0) {
        line.write(separator);
      }
      Object value = readers.get(column).read(rows.column(column), position);
      if (value instanceof Text text) {
        writeQuoted(column, text.getBytes(), text.getLength());
      } else if (value != null) {
        byte[] spelled = value.toString().getBytes(UTF_8);
        writeQuoted(column, spelled, spelled.length);
      }
    }
    record.set(line.array(), 0, line.length());
    return record;
  }

  private void writeQuoted(int column, byte[] bytes, int end) throws Unwritable {
    line.write(quote);
    int from = 0;
    int at = ByteSearch.indexOf(bytes, 0, end, quote, readersEscape);
    for (; at >= 0; at = ByteSearch.indexOf(bytes, at + 1, end, quote, readersEscape)) {
      if (bytes[at] != quote && bytes[at] != escape) {
        throw new Unwritable(
            columns.get(column).name()
                + ": Hive would read it back without its backslash; set 'escapeChar'='\\\\'");
      }
      line.write(bytes, from, at - from);
      line.write(escape);
      from = at;
    }
    line.write(bytes, from, end - from);
    line.write(quote);
  }
}
