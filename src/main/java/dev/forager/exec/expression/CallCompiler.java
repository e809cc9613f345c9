package dev.forager.exec.expression;

import dev.forager.exec.builtin.IntendedArguments;
import dev.forager.exec.builtin.NativeFunction;
import dev.forager.exec.call.KernelCall;
import dev.forager.exec.call.TypeKind;
import dev.forager.exec.kernel.Application;
import dev.forager.exec.kernel.Application.Purity;
import dev.forager.exec.kernel.Cells;
import dev.forager.exec.kernel.Choice;
import dev.forager.exec.kernel.Choice.Branch;
import dev.forager.exec.kernel.Connective;
import dev.forager.exec.kernel.Constant;
import dev.forager.exec.kernel.FieldAccess;
import dev.forager.exec.kernel.Frame;
import dev.forager.exec.kernel.FunctionFailure;
import dev.forager.exec.kernel.Kernel;
import dev.forager.exec.kernel.Memo;
import dev.forager.exec.kernel.RowFunction;
import dev.forager.exec.udf.HiveFunction;
import dev.forager.exec.udf.HiveSession;
import dev.forager.plan.Settings;
import dev.forager.plan.expression.Determinism;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;

/** Picks the kernel for each typed call of one frame. */
final class CallCompiler {
  private static final TypeInfo BOOLEAN = TypeInfoFactory.booleanTypeInfo;

  private final HiveSession session;
  private final Coercions coercions;
  private final Settings settings;
  private final Frame frame;

  CallCompiler(HiveSession session, Coercions coercions, Settings settings, Frame frame) {
    this.session = session;
    this.coercions = coercions;
    this.settings = settings;
    this.frame = frame;
  }

  static TypeInfo comparisonType(TypeInfo one, TypeInfo other) {
    TypeInfo common = FunctionRegistry.getCommonClassForComparison(one, other);
    return common == null ? TypeInfoFactory.doubleTypeInfo : common;
  }

  /** The frame's one kernel for a call, or its value if the arguments are all constant. */
  static Kernel shared(Frame frame, KernelCall call, Supplier<Kernel> maker) {
    boolean constant = call.arguments().stream().allMatch(Constant.class::isInstance);
    // Types that differ only in the case of a field's name are equal, but they print differently.
    Object key = List.of(call, call.type().getTypeName());
    return frame.share(key, constant ? () -> Constant.fold(maker.get()) : maker);
  }

  Kernel field(Kernel parent, String name, TypeInfo type) {
    TypeInfo struct =
        parent.type() instanceof ListTypeInfo list ? list.getListElementTypeInfo() : parent.type();
    List<String> names = ((StructTypeInfo) struct).getAllStructFieldNames();
    int index = names.stream().map(name::equalsIgnoreCase).toList().indexOf(true);
    return shared(
        frame,
        new KernelCall("." + index, List.of(parent), type),
        () -> new FieldAccess(frame, type, parent, index));
  }

  Kernel call(KernelCall call, GenericUDF prototype) {
    if (!session.isHives(call.name())) {
      return apply(call, prototype);
    }
    List<Kernel> arguments = call.arguments();
    return switch (call.name()) {
      case "and" -> connective(Connective.Kind.AND, arguments);
      case "or" -> connective(Connective.Kind.OR, arguments);
      case "if", "when" -> choice(call, arguments);
      case "case" -> choice(call, withEqualities(arguments));
      case "coalesce", "nvl" -> choice(call, withNullTests(arguments));
      // Hive's own casts to nested types give NULL for every value.
      case "toarray", "tomap", "tostruct" -> coercions.cast(frame, arguments.get(0), call.type());
      case "rand" -> arguments.isEmpty() ? random(call) : apply(call, prototype);
      case "between" -> between(arguments);
      case "=", "==", "!=", "<>", "<", "<=", ">", ">=" -> apply(comparable(call), prototype);
      case "in", "<=>" ->
          apply(call.has(TypeKind.TIMESTAMP) ? timestamps(call, call.size()) : call, prototype);
      case "date_format", "hour", "minute", "second", "from_utc_timestamp", "to_utc_timestamp" ->
          apply(timestamps(call, 1), prototype);
      case "substr", "substring", "mid" -> apply(substring(call), prototype);
      default ->
          isCast(call)
              ? coercions.cast(frame, arguments.get(0), call.type())
              : apply(call, prototype);
    };
  }

  /** A retried task must deal its rows to the same partitions, also by {@code rand()}. */
  private Kernel random(KernelCall call) {
    SplittableRandom numbers = session.nextRandom();
    RowFunction next =
        (arguments, row, out) -> {
          Cells.setReal(out, row, numbers.nextDouble());
          return true;
        };
    return new Application(frame, call.type(), call.name(), next, List.of(), Purity.STATEFUL);
  }

  private static boolean isCast(KernelCall call) {
    return call.size() == 1
        && call.type() instanceof PrimitiveTypeInfo
        && call.name().equals(Coercions.castName(call.type()));
  }

  private Kernel apply(KernelCall written, GenericUDF prototype) {
    boolean hives = session.isHives(written.name());
    KernelCall call = hives ? IntendedArguments.of(written) : written;
    boolean pure = session.determinism(call.name()) == Determinism.DETERMINISTIC;
    Supplier<RowFunction> general =
        () -> {
          GenericUDF instance = FunctionRegistry.cloneGenericUDF(prototype);
          RowFunction function =
              new HiveFunction(
                  session, instance, hives ? IntendedArguments.withPortableRegexes(call) : call);
          return pure ? Memo.of(function, call.arguments(), call.type()) : function;
        };
    Supplier<Kernel> maker =
        () -> {
          RowFunction own = hives ? nativeVersion(call) : null;
          return new Application(
              frame,
              call.type(),
              call.name(),
              own == null ? general.get() : own.orElse(general),
              call.arguments(),
              pure ? Purity.PURE : Purity.STATEFUL);
        };
    return pure ? shared(frame, call, maker) : maker.get();
  }

  /** It reads its constant arguments at once, and so finds a wrong pattern before a load. */
  private @Nullable RowFunction nativeVersion(KernelCall call) {
    try {
      return NativeFunction.of(call, settings);
    } catch (IllegalArgumentException e) {
      throw new FunctionFailure(call.name(), e);
    }
  }

  private Kernel test(String name, Kernel... arguments) {
    return call(
        new KernelCall(name, List.of(arguments), BOOLEAN), session.require(name).getGenericUDF());
  }

  private Kernel connective(Connective.Kind kind, List<Kernel> operands) {
    return shared(
        frame,
        new KernelCall(kind.name(), operands, BOOLEAN),
        () -> new Connective(frame, kind, operands));
  }

  /** The parts are conditions and values in turn, and perhaps a last value for the other rows. */
  private Kernel choice(KernelCall call, List<Kernel> parts) {
    TypeInfo type = call.type();
    List<Branch> branches = new ArrayList<>();
    for (int i = 0; i + 1 < parts.size(); i += 2) {
      branches.add(new Branch(parts.get(i), coercions.cast(frame, parts.get(i + 1), type)));
    }
    Kernel otherwise =
        parts.size() % 2 == 0
            ? Constant.nullOf(type)
            : coercions.cast(frame, parts.get(parts.size() - 1), type);
    return shared(frame, call, () -> new Choice(frame, branches, otherwise));
  }

  private List<Kernel> withEqualities(List<Kernel> arguments) {
    Kernel subject = arguments.get(0);
    List<Kernel> parts = new ArrayList<>(arguments.subList(1, arguments.size()));
    TypeInfo common = subject.type();
    for (int i = 0; i + 1 < parts.size(); i += 2) {
      common = FunctionRegistry.getCommonClass(parts.get(i).type(), common);
    }
    for (int i = 0; i + 1 < parts.size(); i += 2) {
      Kernel candidate = coercions.cast(frame, parts.get(i), common);
      parts.set(i, test("=", coercions.cast(frame, subject, common), candidate));
    }
    return parts;
  }

  private List<Kernel> withNullTests(List<Kernel> arguments) {
    List<Kernel> parts = new ArrayList<>();
    for (Kernel argument : arguments) {
      parts.add(test("isnotnull", argument));
      parts.add(argument);
    }
    return parts;
  }

  /** Hive's arguments are: whether it is NOT BETWEEN, the value, and the two ends. */
  private Kernel between(List<Kernel> arguments) {
    Kernel value = arguments.get(1);
    Kernel within =
        connective(
            Connective.Kind.AND,
            List.of(test(">=", value, arguments.get(2)), test("<=", value, arguments.get(3))));
    return Cells.isTrue(((Constant) arguments.get(0)).vector(), 0) ? test("not", within) : within;
  }

  /** The comparison with both sides in one type, so that the cast of a constant is done once. */
  private KernelCall comparable(KernelCall call) {
    if (call.has(TypeKind.NESTED) || (call.kind(0) == call.kind(1) && call.kind(0).isUniform())) {
      return call;
    }
    TypeInfo type = comparisonType(call.type(0), call.type(1));
    return call.with(0, coercions.cast(frame, call.argument(0), type))
        .with(1, coercions.cast(frame, call.argument(1), type));
  }

  /** Casts the texts among the first arguments, which Hive's own conversion would misread. */
  private KernelCall timestamps(KernelCall call, int count) {
    KernelCall cast = call;
    for (int i = 0; i < count; i++) {
      if (call.kind(i).isText()) {
        TypeInfo type = TypeInfoFactory.timestampTypeInfo;
        cast = cast.with(i, coercions.cast(frame, call.argument(i), type));
      }
    }
    return cast;
  }

  private KernelCall substring(KernelCall call) {
    return call.kind(0).isText()
        ? call.with(0, coercions.cast(frame, call.argument(0), TypeInfoFactory.stringTypeInfo))
        : call;
  }
}
