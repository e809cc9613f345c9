package dev.forager.sink.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteSearch;
import dev.forager.error.Printable;
import dev.forager.format.delimited.DelimitedSyntax;
import dev.forager.plan.Column;
import dev.forager.sink.file.RowEncoder;
import dev.forager.vector.RowSelection;
import dev.forager.vector.ValueReader;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.serde2.lazy.LazyLong;
import org.apache.hadoop.hive.serde2.lazy.LazyUtils;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/**
 * Gives the bytes that LazySimpleSerDe and MultiDelimitSerDe give. Unlike them it knows where each
 * value ends, so it can refuse a row that a reader would split anywhere else.
 */
final class DelimitedEncoder implements RowEncoder {
  /** The levels of nesting that Hive has separators for, all of which it escapes. */
  private static final int LEVELS = 24;

  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

  @FunctionalInterface
  private interface Values {
    void write(ColumnVector vector, int position) throws IOException, Unwritable;
  }

  private final DelimitedSyntax syntax;
  private final byte[] fieldSeparator;
  private final boolean[] needsEscape = new boolean[256];
  private final List<Column> columns;
  private final Values[] fields;
  private final byte[] nullMarker;

  private final Buffer line = new Buffer();
  private final Buffer scalar = new Buffer();
  private final Text record = new Text();
  private int currentColumn;

  DelimitedEncoder(List<Column> columns, DelimitedSyntax syntax) {
    this.syntax = syntax;
    this.columns = columns;
    this.fieldSeparator = separator(0);
    this.nullMarker = syntax.nullMarker();

    this.fields = new Values[columns.size()];
    for (currentColumn = 0; currentColumn < fields.length; currentColumn++) {
      fields[currentColumn] = values(columns.get(currentColumn).typeInfo(), 1);
    }
    for (int level = 0; level < LEVELS; level++) {
      needsEscape[syntax.separator(level, "")[0] & 0xff] = true;
    }
    // Hive escapes line breaks only on request, but reads them back in any case.
    for (int special : new int[] {syntax.escape() & 0xff, '\r', '\n'}) {
      needsEscape[special] = true;
    }
  }

  @Override
  public Class<? extends Writable> recordClass() {
    return Text.class;
  }

  @Override
  public Writable encode(RowSelection rows, int position) throws IOException, Unwritable {
    line.clear();
    for (currentColumn = 0; currentColumn < fields.length; currentColumn++) {
      int start = line.length();
      boolean last = currentColumn == fields.length - 1;
      write(fields[currentColumn], rows.column(currentColumn), position);
      if (!(last && syntax.lastTakesRest())) {
        endValue(start, fieldSeparator, last);
      }
    }
    if (ByteSearch.startsWith(line.array(), 0, line.length(), BYTE_ORDER_MARK)) {
      throw new Unwritable("the line begins with a byte order mark, which readers drop; use ORC");
    }
    record.set(line.array(), 0, line.length());
    return record;
  }

  private void write(Values values, ColumnVector vector, int position)
      throws IOException, Unwritable {
    if (Vectors.isNull(vector, position)) {
      line.write(nullMarker);
      return;
    }
    int start = line.length();
    values.write(vector, Vectors.slot(vector, position));
    // A table with an empty marker has declared that what is empty is NULL.
    if (line.length() - start == nullMarker.length
        && nullMarker.length > 0
        && ByteSearch.startsWith(line.array(), start, line.length(), nullMarker)) {
      throw unwritable(
          "would read back as NULL, since its text is '%s'; use ORC or JSON"
              .formatted(Printable.of(new String(nullMarker, UTF_8))));
    }
  }

  private Unwritable unwritable(String reason) {
    return new Unwritable(columns.get(currentColumn).name() + ": " + reason);
  }

  /** Searches with the separator in place, since a value's end may be a long separator's start. */
  private void endValue(int start, byte[] separator, boolean last) throws Unwritable {
    int end = line.length();
    if (!last) {
      line.write(separator);
    }
    // Hive finds a long separator even behind an escape.
    int found =
        separator.length > 1
            ? ByteSearch.indexOf(line.array(), start, line.length(), separator)
            : syntax.find(line.array(), start, line.length(), separator);
    if (found >= 0 && found < end) {
      throw unwritable(
          "holds the target's delimiter '%s'; use another, or ESCAPED BY '\\\\'"
              .formatted(Printable.of(new String(separator, UTF_8))));
    }
    if (syntax.escaped() && endsInEscape(start, end)) {
      throw unwritable("ends in the target's escape character, which only text can hold; use ORC");
    }
  }

  private boolean endsInEscape(int start, int end) {
    int at = end;
    while (at > start && line.array()[at - 1] == syntax.escape()) {
      at--;
    }
    return (end - at) % 2 == 1;
  }

  private Values values(TypeInfo type, int level) {
    if (type instanceof ListTypeInfo list) {
      return list(values(list.getListElementTypeInfo(), level + 1), separator(level));
    }
    if (type instanceof MapTypeInfo map) {
      return map(map, level);
    }
    if (type instanceof StructTypeInfo struct) {
      return struct(
          struct.getAllStructFieldTypeInfos().stream()
              .map(each -> values(each, level + 1))
              .toList(),
          separator(level));
    }
    return switch (((PrimitiveTypeInfo) type).getPrimitiveCategory()) {
      case STRING, VARCHAR -> this::writeText;
      case BINARY -> syntax.base64() ? spelledByHive(type) : this::writeBytes;
      case BYTE, SHORT, INT, LONG ->
          (vector, slot) -> LazyLong.writeUTF8(line, ((LongColumnVector) vector).vector[slot]);
      case VOID -> (vector, slot) -> line.write(nullMarker);
      default -> spelledByHive(type);
    };
  }

  private void writeText(ColumnVector vector, int slot) throws IOException {
    BytesColumnVector text = (BytesColumnVector) vector;
    writeEscaped(text.vector[slot], text.start[slot], text.length[slot]);
  }

  private void writeBytes(ColumnVector vector, int slot) {
    BytesColumnVector bytes = (BytesColumnVector) vector;
    line.write(bytes.vector[slot], bytes.start[slot], bytes.length[slot]);
  }

  private void writeEscaped(byte[] bytes, int start, int length) throws IOException {
    LazyUtils.writeEscaped(
        line, bytes, start, length, syntax.escaped(), syntax.escape(), needsEscape);
  }

  private byte[] separator(int level) {
    return syntax.separator(level, columns.get(currentColumn).name());
  }

  private Values spelledByHive(TypeInfo type) {
    ValueReader reader = ValueReader.of(type);
    PrimitiveObjectInspector inspector = (PrimitiveObjectInspector) reader.inspector();
    // Readers undo escapes only in text.
    boolean text =
        inspector.getPrimitiveCategory() == PrimitiveObjectInspector.PrimitiveCategory.CHAR;
    return (vector, slot) -> {
      scalar.clear();
      LazyUtils.writePrimitiveUTF8(
          text ? scalar : line, reader.read(vector, slot), inspector, false, (byte) 0, null);
      writeEscaped(scalar.array(), 0, scalar.length());
    };
  }

  private Values list(Values elements, byte[] separator) {
    return (vector, slot) -> {
      ListColumnVector list = (ListColumnVector) vector;
      int end = (int) (list.offsets[slot] + list.lengths[slot]);
      int before = line.length();
      for (int i = (int) list.offsets[slot]; i < end; i++) {
        int start = line.length();
        write(elements, list.child, i);
        endValue(start, separator, i == end - 1);
      }
      if (list.lengths[slot] == 1 && line.length() == before) {
        throw unwritable("an array of one empty item would read back empty; use ORC or JSON");
      }
    };
  }

  private Values map(MapTypeInfo type, int level) {
    Values keys = values(type.getMapKeyTypeInfo(), level + 2);
    Values values = values(type.getMapValueTypeInfo(), level + 2);
    byte[] afterEntry = separator(level);
    byte[] afterKey = separator(level + 1);
    return (vector, slot) -> {
      MapColumnVector map = (MapColumnVector) vector;
      int end = (int) (map.offsets[slot] + map.lengths[slot]);
      for (int i = (int) map.offsets[slot]; i < end; i++) {
        int start = line.length();
        write(keys, map.keys, i);
        endValue(start, afterKey, /* last= */ false);
        write(values, map.values, i);
        endValue(start, afterEntry, i == end - 1);
      }
    };
  }

  private Values struct(List<Values> members, byte[] separator) {
    return (vector, slot) -> {
      for (int i = 0; i < members.size(); i++) {
        int start = line.length();
        write(members.get(i), ((StructColumnVector) vector).fields[i], slot);
        endValue(start, separator, i == members.size() - 1);
      }
    };
  }
}
