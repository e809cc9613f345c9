package dev.forager.exec.kernel;

import static java.util.Objects.requireNonNull;

import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/** A column whose vector the frame's producer supplies. */
public final class Slot implements Kernel {
  private final TypeInfo type;
  private @Nullable ColumnVector vector;

  public Slot(TypeInfo type) {
    this.type = type;
  }

  public void set(ColumnVector values) {
    vector = values;
  }

  @Override
  public TypeInfo type() {
    return type;
  }

  @Override
  public ColumnVector evaluate(Positions rows) {
    return requireNonNull(vector, "a column that is read has no vector");
  }

  @Override
  public boolean repeats() {
    return vector != null && vector.isRepeating;
  }
}
