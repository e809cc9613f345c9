package dev.forager.exec.kernel;

import dev.forager.vector.ValueReader;
import dev.forager.vector.ValueWriter;
import dev.forager.vector.VectorCopy;
import dev.forager.vector.Vectors;
import java.util.Arrays;
import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;

/** One value for all rows. Constants of equal type and value are equal. */
public final class Constant implements Kernel {
  private final TypeInfo type;
  private final ColumnVector vector;
  private final @Nullable Object value;

  private Constant(TypeInfo type, ColumnVector vector) {
    this.type = type;
    this.value = ValueReader.of(type).read(vector, 0);
    this.vector = compact(vector);
    this.vector.setRepeating(true);
  }

  /** A list after IN may have thousands of texts or numbers, so those keep only one slot. */
  private static ColumnVector compact(ColumnVector full) {
    if (Vectors.isNull(full, 0)) {
      return full;
    }
    if (full instanceof BytesColumnVector texts) {
      int start = texts.start[0];
      byte[] bytes = Arrays.copyOfRange(texts.vector[0], start, start + texts.length[0]);
      BytesColumnVector single = new BytesColumnVector(1);
      single.setRef(0, bytes, 0, bytes.length);
      return single;
    }
    if (full.getClass() == LongColumnVector.class) {
      ColumnVector single = new LongColumnVector(1);
      VectorCopy.row(full, 0, single, 0);
      return single;
    }
    return full;
  }

  public static Constant of(TypeInfo type, @Nullable Object value, ObjectInspector inspector) {
    ColumnVector vector = Vectors.create(type);
    ValueWriter.of(type, inspector).write(value, vector, 0);
    return new Constant(type, vector);
  }

  public static Constant of(String text) {
    return of(
        TypeInfoFactory.stringTypeInfo,
        text,
        PrimitiveObjectInspectorFactory.javaStringObjectInspector);
  }

  public static Constant nullOf(TypeInfo type) {
    return of(type, null, PrimitiveObjectInspectorFactory.javaVoidObjectInspector);
  }

  /** The value of a kernel whose inputs are all constant. */
  public static Constant fold(Kernel kernel) {
    ColumnVector vector = Vectors.create(kernel.type());
    VectorCopy.row(kernel.evaluate(Positions.first(1)), 0, vector, 0);
    return new Constant(kernel.type(), vector);
  }

  /** The value as {@link ValueReader} gives it. */
  public @Nullable Object value() {
    return value;
  }

  /** A repeating vector of the value. */
  public ColumnVector vector() {
    return vector;
  }

  @Override
  public TypeInfo type() {
    return type;
  }

  @Override
  public ColumnVector evaluate(Positions rows) {
    return vector;
  }

  @Override
  public boolean repeats() {
    return true;
  }

  /** The texts tell apart what Hadoop's writables take as equal, such as 0.0 and -0.0. */
  @Override
  public boolean equals(Object other) {
    return other instanceof Constant constant
        && type.getTypeName().equals(constant.type.getTypeName())
        && Objects.equals(value, constant.value)
        && String.valueOf(value).equals(String.valueOf(constant.value));
  }

  @Override
  public int hashCode() {
    return String.valueOf(value).hashCode();
  }
}
