package dev.forager.format.delimited;

import dev.forager.format.Fault;
import dev.forager.format.FieldParser;
import dev.forager.format.convert.Faults;
import dev.forager.format.convert.ScalarParsers;
import dev.forager.format.convert.Spellings;
import dev.forager.format.row.FieldCount;
import dev.forager.format.row.RowLayout;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/** Makes the parser for a value of any type in delimited text. */
final class DelimitedValues {
  private final RowLayout layout;
  private final DelimitedSyntax syntax;
  private final ScalarParsers conversions;

  DelimitedValues(RowLayout layout, DelimitedSyntax syntax) {
    this.layout = layout;
    this.syntax = syntax;

    conversions =
        layout
            .conversions()
            .withBinary(
                syntax.base64()
                    ? ScalarParsers.BinaryEncoding.BASE64_IF_VALID
                    : ScalarParsers.BinaryEncoding.RAW);
  }

  /** The fields of a line, whose path is empty, or of a struct. */
  Fields fields(String path, List<RowLayout.ColumnSlot> slots, int level, boolean lastTakesRest) {
    @Nullable FieldParser[] parsers = new FieldParser[slots.size()];
    for (int i = 0; i < parsers.length; i++) {
      RowLayout.ColumnSlot slot = slots.get(i);
      ColumnVector vector = slot.vector();
      parsers[i] = vector == null ? null : value(slot.name(), slot.type(), vector, level + 1);
    }
    FieldCount count = new FieldCount(layout, path, parsers.length);
    return new Fields(syntax, syntax.separator(level, path), parsers, count, lastTakesRest);
  }

  private FieldParser value(String name, TypeInfo type, ColumnVector vector, int level) {
    FieldParser nested;
    if (type instanceof ListTypeInfo listType && vector instanceof ListColumnVector list) {
      FieldParser elements = value(name, listType.getListElementTypeInfo(), list.child, level + 1);
      nested = new ListParser(list, syntax, syntax.separator(level, name), elements);
    } else if (type instanceof MapTypeInfo mapType && vector instanceof MapColumnVector map) {
      nested = map(name, mapType, map, level);
    } else if (type instanceof StructTypeInfo structType
        && vector instanceof StructColumnVector struct) {
      List<RowLayout.ColumnSlot> slots = RowLayout.ColumnSlot.fields(name, structType, struct);
      nested = new StructParser(struct, fields(name, slots, level, syntax.lastTakesRest()));
    } else {
      FieldParser scalar = conversions.scalar(name, type, vector);
      return syntax.escaped() && ScalarParsers.isText(type)
          ? new EscapedParser(vector, syntax.escape(), scalar)
          : scalar;
    }
    return conversions.plainOnly() || beginsWithText(type) ? nested : new OrNull(vector, nested);
  }

  private FieldParser map(String name, MapTypeInfo type, MapColumnVector map, int level) {
    return new MapParser(
        map,
        syntax,
        syntax.separator(level, name),
        syntax.separator(level + 1, name),
        value(name, type.getMapKeyTypeInfo(), map.keys, level + 2),
        value(name, type.getMapValueTypeInfo(), map.values, level + 2),
        new Faults(name, type.getTypeName()).nullKey());
  }

  /** Whether a lone word such as {@code null} could be the value's first string. */
  private static boolean beginsWithText(TypeInfo type) {
    if (type instanceof ListTypeInfo list) {
      return beginsWithText(list.getListElementTypeInfo());
    }
    if (type instanceof MapTypeInfo map) {
      return beginsWithText(map.getMapKeyTypeInfo());
    }
    if (type instanceof StructTypeInfo struct) {
      return beginsWithText(struct.getAllStructFieldTypeInfos().get(0));
    }
    return ScalarParsers.isText(type);
  }

  /** Reads {@code -} and {@code null} as no collection. An empty field is an empty one. */
  private static final class OrNull extends FieldParser {
    private final FieldParser nested;

    OrNull(ColumnVector vector, FieldParser nested) {
      super(vector);
      this.nested = nested;
    }

    @Override
    public @Nullable Fault parse(byte[] bytes, int start, int end, int row) {
      if (start < end && Spellings.meansNull(bytes, start, end)) {
        setNull(row);
        return null;
      }
      return nested.parse(bytes, start, end, row);
    }
  }
}
