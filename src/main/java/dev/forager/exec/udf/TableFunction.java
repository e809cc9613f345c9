package dev.forager.exec.udf;

import dev.forager.error.UsageException;
import dev.forager.exec.builtin.text.JsonTuple;
import dev.forager.exec.call.KernelCall;
import dev.forager.exec.kernel.FunctionFailure;
import dev.forager.exec.kernel.Kernel;
import dev.forager.plan.Column;
import dev.forager.vector.ValueWriter;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/** One of Hive's table functions or a user's, driven a row at a time. */
public final class TableFunction {
  private final String name;
  private final GenericUDTF function;
  private final List<Kernel> kernels;
  private final KernelArguments arguments;
  private final StructObjectInspector output;
  private @Nullable RuntimeException consumerFailure;

  public TableFunction(HiveSession session, String name, List<Kernel> kernels) {
    FunctionInfo info = session.require(name);
    if (!info.isGenericUDTF()) {
      throw new UsageException(
          "Cannot make rows with " + name + ": it is not a table function such as explode.");
    }
    this.name = name;
    this.kernels = kernels;
    this.arguments = new KernelArguments(kernels);
    List<String> names = IntStream.range(0, kernels.size()).mapToObj(i -> "_col" + i).toList();
    try {
      KernelCall call = new KernelCall(name, kernels, TypeInfoFactory.voidTypeInfo);
      function = JsonTuple.replacing(info.getGenericUDTF(), call);
      function.configure(session.context());
      output =
          function.initialize(
              ObjectInspectorFactory.getStandardStructObjectInspector(
                  names, List.of(arguments.inspectors())));
    } catch (UDFArgumentException | RuntimeException | LinkageError e) {
      String types =
          kernels.stream()
              .map(kernel -> kernel.type().getTypeName())
              .collect(Collectors.joining(", "));
      throw new UsageException(
          "Cannot make rows with " + name + "(" + types + "): " + FunctionFailure.reason(e));
    }
  }

  public List<Kernel> arguments() {
    return kernels;
  }

  /** The function's own class, by which the ones that have a faster version are known. */
  public Class<?> implementation() {
    return function.getClass();
  }

  public List<Column> columns() {
    return output.getAllStructFieldRefs().stream()
        .map(field ->
            new Column(field.getFieldName(), field.getFieldObjectInspector().getTypeName()))
        .toList();
  }

  /**
   * From now on, each row that the function makes goes into {@code vectors} at the position that
   * {@code nextRow} gives. What {@code nextRow} throws is not taken for the function's failure.
   */
  public void writeTo(List<ColumnVector> vectors, IntSupplier nextRow) {
    List<? extends StructField> fields = output.getAllStructFieldRefs();
    List<ValueWriter> writers =
        fields.stream()
            .map(StructField::getFieldObjectInspector)
            .map(
                field -> ValueWriter.of(TypeInfoUtils.getTypeInfoFromObjectInspector(field), field))
            .toList();
    function.setCollector(made -> {
      int row = claim(nextRow);
      for (int i = 0; i < fields.size(); i++) {
        Object value = output.getStructFieldData(made, fields.get(i));
        writers.get(i).write(value, vectors.get(i), row);
      }
    });
  }

  public void process(ColumnVector[] vectors, int row) {
    @Nullable Object[] values = arguments.read(vectors, row);
    run(() -> function.process(values));
  }

  /** Lets the function make its last rows. */
  public void finish() {
    run(function::close);
  }

  private int claim(IntSupplier nextRow) {
    try {
      return nextRow.getAsInt();
    } catch (RuntimeException e) {
      consumerFailure = e;
      throw e;
    }
  }

  /** The function may have wrapped or swallowed the consumer's failure, so that one goes first. */
  private void run(Action action) {
    try {
      action.run();
    } catch (HiveException | RuntimeException | LinkageError | StackOverflowError e) {
      throw consumerFailure != null ? consumerFailure : new FunctionFailure(name, e);
    }
    if (consumerFailure != null) {
      throw consumerFailure;
    }
  }

  private interface Action {
    void run() throws HiveException;
  }
}
