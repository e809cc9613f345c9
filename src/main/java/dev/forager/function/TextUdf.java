package dev.forager.function;

import java.util.Objects;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils.PrimitiveGrouping;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** A function of one text and perhaps one quoted option, which gives NULL for NULL. */
abstract class TextUdf extends GenericUDF {
  /** What a call does for each row. */
  @FunctionalInterface
  interface Body {
    @Nullable Object apply(Text text) throws HiveException;
  }

  record Call(ObjectInspector result, Body body) {}

  private final String usage;
  private final int leastArguments;
  private final int mostArguments;

  private transient ObjectInspectorConverters.@Nullable Converter toText;
  private transient @Nullable Body body;

  /** The usage is the function's name and its arguments, as messages show them. */
  TextUdf(String usage, int leastArguments, int mostArguments) {
    this.usage = usage;
    this.leastArguments = leastArguments;
    this.mostArguments = mostArguments;
  }

  /** Prepares a call. The option is empty if the call has none. */
  abstract Call prepare(String option) throws UDFArgumentException;

  @Override
  public final ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    if (arguments.length < leastArguments || arguments.length > mostArguments) {
      throw new UDFArgumentException("call it as " + usage + ".");
    }
    if (!isText(arguments[0])) {
      throw new UDFArgumentException(
          "it takes a string, not " + arguments[0].getTypeName() + ". Call it as " + usage + ".");
    }
    toText =
        ObjectInspectorConverters.getConverter(
            arguments[0], PrimitiveObjectInspectorFactory.writableStringObjectInspector);
    Call call = prepare(arguments.length > 1 ? option(arguments[1]) : "");
    body = call.body();
    return call.result();
  }

  @Override
  public final @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
    Text text = (Text) Objects.requireNonNull(toText).convert(arguments[0].get());
    return text == null ? null : Objects.requireNonNull(body).apply(text);
  }

  @Override
  public final String getDisplayString(String[] children) {
    return getStandardDisplayString(usage.substring(0, usage.indexOf('(')), children);
  }

  private String option(ObjectInspector argument) throws UDFArgumentException {
    if (argument instanceof ConstantObjectInspector constant
        && isText(argument)
        && constant.getWritableConstantValue() != null) {
      return constant.getWritableConstantValue().toString();
    }
    throw new UDFArgumentException("its second argument must be in quotes, as in " + usage + ".");
  }

  private static boolean isText(ObjectInspector argument) {
    if (!(argument instanceof PrimitiveObjectInspector primitive)) {
      return false;
    }
    PrimitiveGrouping group =
        PrimitiveObjectInspectorUtils.getPrimitiveGrouping(primitive.getPrimitiveCategory());
    return group == PrimitiveGrouping.STRING_GROUP || group == PrimitiveGrouping.VOID_GROUP;
  }
}
