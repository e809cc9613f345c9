package dev.forager.exec.udf;

import dev.forager.error.UsageException;
import dev.forager.exec.call.KernelCall;
import dev.forager.exec.kernel.FunctionFailure;
import dev.forager.exec.kernel.RowFunction;
import dev.forager.vector.ValueWriter;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredJavaObject;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredObject;

/** One of Hive's functions or a user's, called with an object for each value. */
public final class HiveFunction implements RowFunction {
  private final GenericUDF function;
  private final KernelArguments arguments;
  private final DeferredObject[] deferred;
  private final ValueWriter result;

  /** Starts {@code function}, which must be a new instance. */
  public HiveFunction(HiveSession session, GenericUDF function, KernelCall call) {
    this.function = function;
    this.arguments = new KernelArguments(call.arguments());
    this.deferred = new DeferredObject[call.arguments().size()];
    try {
      this.result =
          ValueWriter.of(call.type(), session.start(call.name(), function, arguments.inspectors()));
    } catch (UDFArgumentException | RuntimeException | LinkageError e) {
      throw new UsageException("Cannot compute " + call.name() + ": " + FunctionFailure.reason(e));
    }
  }

  @Override
  public boolean takesNulls() {
    return true;
  }

  @Override
  public boolean apply(ColumnVector[] vectors, int row, ColumnVector out) {
    for (int i = 0; i < deferred.length; i++) {
      deferred[i] = new DeferredJavaObject(arguments.read(i, vectors[i], row));
    }
    try {
      result.write(function.evaluate(deferred), out, row);
      return true;
    } catch (HiveException e) {
      throw new FunctionFailure.Thrown(e);
    }
  }
}
