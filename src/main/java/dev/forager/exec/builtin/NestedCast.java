package dev.forager.exec.builtin;

import dev.forager.exec.kernel.RowFunction;
import dev.forager.vector.VectorCopy;
import dev.forager.vector.Vectors;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Converts an array, a map or a struct part by part, as {@link NestedTypes} pairs the parts. */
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

  private final int[] origins;
  private final Part[] parts;

  /** {@code conversions} gives a function that takes every value, for the types of two parts. */
  public NestedCast(
      TypeInfo from, TypeInfo to, BiFunction<TypeInfo, TypeInfo, RowFunction> conversions) {
    origins = NestedTypes.origins(from, to).stream().mapToInt(Integer::intValue).toArray();
    parts = new Part[origins.length];
    for (int i = 0; i < origins.length; i++) {
      if (origins[i] != NestedTypes.ABSENT) {
        TypeInfo source = NestedTypes.parts(from).get(origins[i]);
        TypeInfo target = NestedTypes.parts(to).get(i);
        parts[i] = new Part(conversions.apply(source, target), source, target);
      }
    }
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
    for (int part = 0; part < parts.length; part++) {
      for (int i = 0; i < count; i++) {
        if (origins[part] == NestedTypes.ABSENT) {
          Vectors.setNull(targets.get(part), to + i);
        } else {
          parts[part].convert(sources.get(origins[part]), from + i, targets.get(part), to + i);
        }
      }
    }
    return true;
  }
}
