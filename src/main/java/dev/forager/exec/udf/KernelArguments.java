package dev.forager.exec.udf;

import dev.forager.exec.kernel.Constant;
import dev.forager.exec.kernel.Kernel;
import dev.forager.vector.ValueReader;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.jspecify.annotations.Nullable;

/** Kernels as the arguments of a Hive function, which may insist that some are constant. */
final class KernelArguments {
  private final Kernel[] kernels;
  private final ValueReader[] readers;

  KernelArguments(List<Kernel> kernels) {
    this.kernels = kernels.toArray(Kernel[]::new);
    this.readers =
        kernels.stream().map(Kernel::type).map(ValueReader::of).toArray(ValueReader[]::new);
  }

  ObjectInspector[] inspectors() {
    ObjectInspector[] inspectors = new ObjectInspector[kernels.length];
    for (int i = 0; i < kernels.length; i++) {
      ObjectInspector plain = readers[i].inspector();
      inspectors[i] =
          kernels[i] instanceof Constant constant
              ? ObjectInspectorUtils.getConstantObjectInspector(plain, constant.value())
              : plain;
    }
    return inspectors;
  }

  @Nullable Object[] read(ColumnVector[] vectors, int row) {
    @Nullable Object[] values = new Object[vectors.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = read(i, vectors[i], row);
    }
    return values;
  }

  /** Nested constants are read anew each time, because some functions change their arguments. */
  @Nullable Object read(int index, ColumnVector vector, int row) {
    return kernels[index] instanceof Constant constant
            && constant.type() instanceof PrimitiveTypeInfo
        ? constant.value()
        : readers[index].read(vector, row);
  }
}
