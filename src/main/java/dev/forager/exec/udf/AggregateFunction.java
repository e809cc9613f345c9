package dev.forager.exec.udf;

import dev.forager.error.UsageException;
import dev.forager.exec.kernel.FunctionFailure;
import dev.forager.exec.kernel.Kernel;
import dev.forager.vector.ValueReader;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.Mode;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver2;
import org.apache.hadoop.hive.ql.udf.generic.SimpleGenericUDAFParameterInfo;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/** One of Hive's aggregate functions or a user's, bound to the types of its arguments. */
@SuppressWarnings("deprecation") // Older functions have only the older resolver.
public final class AggregateFunction {
  /** An evaluator that is ready, and the inspector of what it gives. */
  public record Started(GenericUDAFEvaluator evaluator, ObjectInspector output) {}

  private final HiveSession session;
  private final String name;
  private final List<Kernel> kernels;
  private final KernelArguments arguments;

  public AggregateFunction(HiveSession session, String name, List<Kernel> kernels) {
    this.session = session;
    this.name = name;
    this.kernels = kernels;
    this.arguments = new KernelArguments(kernels);
  }

  public String name() {
    return name;
  }

  public boolean isHives() {
    return session.isHives(name);
  }

  /** The type of its result. */
  public TypeInfo type() {
    return TypeInfoUtils.getTypeInfoFromObjectInspector(start(Mode.COMPLETE).output);
  }

  /** The type of what it makes of some of a group's rows. */
  public TypeInfo stateType() {
    return TypeInfoUtils.getTypeInfoFromObjectInspector(start(Mode.PARTIAL1).output);
  }

  public Started start(Mode mode) {
    ObjectInspector[] inputs =
        mode == Mode.FINAL
            ? new ObjectInspector[] {ValueReader.of(stateType()).inspector()}
            : arguments.inspectors();
    GenericUDAFResolver resolver = session.require(name).getGenericUDAFResolver();
    try {
      SimpleGenericUDAFParameterInfo call =
          new SimpleGenericUDAFParameterInfo(
              arguments.inspectors(), false, false, kernels.isEmpty());
      GenericUDAFEvaluator evaluator =
          resolver instanceof GenericUDAFResolver2 newer
              ? newer.getEvaluator(call)
              : resolver.getEvaluator(call.getParameters());
      evaluator.configure(session.context());
      return new Started(evaluator, evaluator.init(mode, inputs));
    } catch (HiveException | RuntimeException | LinkageError | AssertionError e) {
      String types =
          kernels.stream()
              .map(kernel -> kernel.type().getTypeName())
              .collect(Collectors.joining(", "));
      throw new UsageException(
          "Cannot compute " + name + "(" + types + "): " + FunctionFailure.reason(e));
    }
  }

  /** One row's arguments, as an evaluator takes them. */
  public @Nullable Object[] read(ColumnVector[] vectors, int row) {
    return arguments.read(vectors, row);
  }
}
