package dev.forager.exec.expression;

import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.exec.builtin.Casts;
import dev.forager.exec.builtin.NestedCast;
import dev.forager.exec.builtin.NestedTypes;
import dev.forager.exec.builtin.text.BoundedText;
import dev.forager.exec.call.KernelCall;
import dev.forager.exec.call.TypeKind;
import dev.forager.exec.kernel.Application;
import dev.forager.exec.kernel.Application.Purity;
import dev.forager.exec.kernel.Constant;
import dev.forager.exec.kernel.Frame;
import dev.forager.exec.kernel.FunctionFailure;
import dev.forager.exec.kernel.Kernel;
import dev.forager.exec.kernel.Memo;
import dev.forager.exec.kernel.RowFunction;
import dev.forager.exec.kernel.Slot;
import dev.forager.exec.udf.HiveFunction;
import dev.forager.exec.udf.HiveSession;
import dev.forager.plan.Settings;
import dev.forager.vector.ValueReader;
import dev.forager.vector.Vectors;
import java.util.List;
import java.util.function.Supplier;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.udf.SettableUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** Converts values to another type: in a cast, between the branches of a choice, in an INSERT. */
final class Coercions {
  /** What becomes of a number or a text that the new type cannot hold. */
  private enum Overflow {
    AS_CAST,
    FAIL
  }

  private final Supplier<HiveSession> session;
  private final Settings settings;

  Coercions(Supplier<HiveSession> session, Settings settings) {
    this.session = session;
    this.settings = settings;
  }

  /** The name of Hive's function that casts to the type. */
  static String castName(TypeInfo type) {
    return TypeInfoUtils.getBaseName(type.getTypeName());
  }

  /** As {@code CAST}: a number that does not fit becomes NULL, and text and structs are cut. */
  Kernel cast(Frame frame, Kernel value, TypeInfo type) {
    if (TypeKind.of(type) == TypeKind.NESTED) {
      requireConvertible(value.type(), type, "a value");
    }
    return convert(frame, value, type, "a cast to " + type, Overflow.AS_CAST);
  }

  /** As a value goes into a column: nobody asked for a cast, so all of it must fit. */
  Kernel store(Frame frame, Kernel value, TypeInfo type, String valueText) {
    requireConvertible(value.type(), type, valueText);
    List<String> lost = NestedTypes.leftOut(value.type(), type);
    if (!lost.isEmpty()) {
      throw new UsageException(
          Printable.of(
              ("Cannot convert %s from %s to %s, which has no field %s. Use a table that has it,"
                      + " rename it with named_struct, or drop it with CAST(... AS %3$s).")
                  .formatted(valueText, value.type(), type, String.join(", ", lost))));
    }
    return convert(frame, value, type, valueText + " as " + type, Overflow.FAIL);
  }

  private static void requireConvertible(TypeInfo from, TypeInfo to, String valueText) {
    if (!NestedTypes.convertible(from, to)) {
      throw new UsageException("Cannot convert " + valueText + " from " + from + " to " + to + ".");
    }
  }

  private Kernel convert(Frame frame, Kernel value, TypeInfo type, String name, Overflow overflow) {
    if (value.type().equals(type)) {
      return value;
    }
    // A call such as assert_true must still be made.
    if (TypeKind.of(value.type()) == TypeKind.VOID && value instanceof Constant) {
      return Constant.nullOf(type);
    }
    List<Kernel> arguments = List.of(value);
    return CallCompiler.shared(
        frame,
        new KernelCall(name, arguments, type),
        () ->
            new Application(
                frame, type, name, function(value.type(), type, overflow), arguments, Purity.PURE));
  }

  private RowFunction function(TypeInfo from, TypeInfo to, Overflow overflow) {
    if (from.equals(to) || TypeKind.of(from) == TypeKind.VOID) {
      return Casts.UNCHANGED;
    }
    if (TypeKind.of(to) == TypeKind.NESTED) {
      return new NestedCast(from, to, (source, target) -> function(source, target, overflow));
    }
    if (overflow == Overflow.FAIL && to instanceof BaseCharTypeInfo bounded) {
      return new BoundedText(function(from, TypeInfoFactory.stringTypeInfo, overflow), bounded);
    }
    RowFunction own = Casts.of(from, to, settings);
    RowFunction cast = own == null ? hives(from, to) : own.orElse(() -> hives(from, to));
    return overflow == Overflow.FAIL && isNumber(from) && isNumber(to) ? mustFit(cast, from) : cast;
  }

  private static RowFunction mustFit(RowFunction cast, TypeInfo from) {
    return (arguments, row, out) -> {
      cast.apply(arguments, row, out);
      if (Vectors.isNull(out, row)) {
        throw new ArithmeticException(
            ValueReader.of(from).read(arguments[0], row)
                + " does not fit. Give the column a wider type, or CAST the value to get NULL.");
      }
      return true;
    };
  }

  private static boolean isNumber(TypeInfo type) {
    PrimitiveCategory category = ((PrimitiveTypeInfo) type).getPrimitiveCategory();
    return PrimitiveObjectInspectorUtils.getPrimitiveGrouping(category)
        == PrimitiveObjectInspectorUtils.PrimitiveGrouping.NUMERIC_GROUP;
  }

  private RowFunction hives(TypeInfo from, TypeInfo to) {
    KernelCall call = new KernelCall(castName(to), List.of(new Slot(from)), to);
    GenericUDF cast = session.get().require(call.name()).getGenericUDF();
    if (cast instanceof SettableUDF sized) {
      try {
        sized.setTypeInfo(to);
      } catch (UDFArgumentException e) {
        throw new FunctionFailure(call.name(), e);
      }
    }
    return Memo.of(new HiveFunction(session.get(), cast, call), call.arguments(), to);
  }
}
