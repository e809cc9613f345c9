package dev.forager.function;

import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.writableStringObjectInspector;

import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.io.Text;

/** Calls a function as Hive does: on a string column, with quoted options after it. */
final class UdfCalls {
  private final GenericUDF function;
  private final ObjectInspector result;

  UdfCalls(GenericUDF function, String... options) throws HiveException {
    this.function = function;
    this.result =
        function.initialize(
            Stream.concat(
                    Stream.of(writableStringObjectInspector),
                    Arrays.stream(options).map(UdfCalls::constant))
                .toArray(ObjectInspector[]::new));
  }

  /** The result as it prints, or null. */
  String of(String text) throws HiveException {
    GenericUDF.DeferredObject[] arguments = {
      new GenericUDF.DeferredJavaObject(text == null ? null : new Text(text))
    };
    Object value = function.evaluate(arguments);
    return value == null || value instanceof String
        ? (String) value
        : SerDeUtils.getJSONString(value, result).replace('"', '\'');
  }

  private static ObjectInspector constant(String text) {
    return PrimitiveObjectInspectorFactory.getPrimitiveWritableConstantObjectInspector(
        TypeInfoFactory.stringTypeInfo, new Text(text));
  }
}
