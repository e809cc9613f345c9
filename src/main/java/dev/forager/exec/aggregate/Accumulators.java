package dev.forager.exec.aggregate;

import dev.forager.exec.call.IntegralTypes;
import dev.forager.exec.call.TypeKind;
import dev.forager.exec.exchange.TaskContext;
import dev.forager.exec.expression.ExpressionCompiler;
import dev.forager.plan.Column;
import dev.forager.plan.expression.AggregateCall;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/** Picks the accumulator of a call. */
public final class Accumulators {
  private Accumulators() {}

  public static Accumulator of(
      AggregateCall call, List<Column> input, Accumulator.Phase phase, TaskContext task) {
    ExpressionCompiler compiler = task.compiler();
    Optional<PercentileCall> percentile = PercentileCall.of(call, compiler);
    if (percentile.isPresent()) {
      return new Percentiles(percentile.get(), task.memory().share());
    }
    Accumulator own = own(call, compiler);
    return own != null
        ? own
        : new HiveAccumulator(compiler.aggregate(call.function(), call.arguments(), input), phase);
  }

  /** Forager's own version, whose states are small; null if there is none. */
  public static @Nullable Accumulator own(AggregateCall call, ExpressionCompiler compiler) {
    String function = call.function();
    if (compiler.environment().functions().containsKey(function)) {
      return null;
    }
    if (function.equals("count")) {
      return new RowCount();
    }
    if (call.arguments().size() != 1) {
      return null;
    }
    TypeInfo type = TypeInfoUtils.getTypeInfoFromTypeString(call.arguments().get(0).type());
    TypeKind kind = TypeKind.of(type);
    return switch (function) {
      case "sum", "avg" -> {
        Total total = function.equals("sum") ? Total.SUM : Total.MEAN;
        if (kind.isScaledLong()) {
          yield new WholeSum(total, IntegralTypes.scale(type));
        }
        if (type instanceof DecimalTypeInfo) {
          yield new WideSum(total);
        }
        yield kind == TypeKind.DOUBLE || kind == TypeKind.FLOAT ? new RealSum(total) : null;
      }
      case "min" -> kind.isScaledLong() ? new WholeExtreme(-1) : new KeptValue(-1);
      case "max" -> kind.isScaledLong() ? new WholeExtreme(1) : new KeptValue(1);
      case AggregateCall.FIRST -> new KeptValue(0);
      default -> null;
    };
  }

  /** The array, or a longer copy, with a place for this index. */
  static long[] withRoom(long[] array, int index) {
    return index < array.length ? array : Arrays.copyOf(array, index + index / 2 + 16);
  }
}
