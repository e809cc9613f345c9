package dev.forager.query.function;

import dev.forager.query.kernel.RowFunction;
import dev.forager.vector.VectorCopy;
import dev.forager.vector.Vectors;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Converts an array, a map or a struct part by part. Struct fields go by position. */
public final class NestedCast implements RowFunction {
  /** The conversion of one part, with one-row vectors to run it in. */
  private static final class Part {
    private final RowFunction function;
    private final ColumnVector[] from;
    private final ColumnVector to;

    Part(RowFunction function, TypeInfo from, TypeInfo to) {
      this.function = function;
      this.from = new ColumnVector[] {Vectors.create(from)};
      this.to = Vectors.create(to);
    }

    void convert(ColumnVector source, int row, ColumnVector target, int targetRow) {
      if (Vectors.isNull(source, row)) {
        Vectors.setNull(target, targetRow);
        return;
      }
      from[0].reset();
      to.reset();
      VectorCopy.share(source, row, from[0], 0);
      function.apply(from, 0, to);
      VectorCopy.row(to, 0, target, targetRow);
    }
  }

  private final List<Part> parts;

  /**
   * {@code conversions} gives a function that takes every value, for each of the {@link #parts}.
   */
  public NestedCast(TypeInfo from, TypeInfo to, IntFunction<RowFunction> conversions) {
    parts =
        IntStream.range(0, parts(to).size())
            .mapToObj(i -> new Part(conversions.apply(i), parts(from).get(i), parts(to).get(i)))
            .toList();
  }

  /** The types of an array's elements, a map's keys and values, or a struct's fields. */
  public static List<TypeInfo> parts(TypeInfo type) {
    if (type instanceof ListTypeInfo list) {
      return List.of(list.getListElementTypeInfo());
    }
    if (type instanceof MapTypeInfo map) {
      return List.of(map.getMapKeyTypeInfo(), map.getMapValueTypeInfo());
    }
    return type instanceof StructTypeInfo struct ? struct.getAllStructFieldTypeInfos() : List.of();
  }

  @Override
  public boolean apply(ColumnVector[] arguments, int row, ColumnVector out) {
    int from = Vectors.slot(arguments[0], row);
    int to = row;
    int count = 1;
    if (arguments[0] instanceof MultiValuedColumnVector many) {
      count = (int) many.lengths[from];
      from = (int) many.offsets[from];
      to = Vectors.addElements((MultiValuedColumnVector) out, row, count);
    }
    List<ColumnVector> sources = Vectors.children(arguments[0]);
    List<ColumnVector> targets = Vectors.children(out);
    for (int part = 0; part < parts.size(); part++) {
      for (int i = 0; i < count; i++) {
        parts.get(part).convert(sources.get(part), from + i, targets.get(part), to + i);
      }
    }
    return true;
  }
}
