package dev.forager.exec.aggregate;

import dev.forager.exec.expression.ExpressionCompiler;
import dev.forager.exec.kernel.Cells;
import dev.forager.plan.expression.AggregateCall;
import dev.forager.plan.expression.Expression;
import dev.forager.vector.Vectors;
import java.util.List;
import java.util.Optional;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/**
 * What a call of {@code percentile}, {@code percentile_cont} or {@code percentile_disc} asks for.
 *
 * @param valueIndex which of the arguments is the value
 * @param discrete whether a place between two values means the later one, and not their blend
 */
record PercentileCall(
    int valueIndex,
    TypeInfo valueType,
    List<Double> fractions,
    boolean descending,
    boolean discrete) {

  /** Empty for any other call, and for one whose fractions vary or are not from 0 to 1. */
  static Optional<PercentileCall> of(AggregateCall call, ExpressionCompiler compiler) {
    List<Expression> arguments = call.arguments();
    if (!call.function().matches("percentile(_cont|_disc)?")
        || compiler.environment().functions().containsKey(call.function())) {
      return Optional.empty();
    }
    // WITHIN GROUP gives the fractions, the value, its direction, and its place for NULL.
    int valueIndex = arguments.size() == 2 ? 0 : 1;
    String type = arguments.get(valueIndex).type();
    Expression given = arguments.get(1 - valueIndex);
    if (!given.isConstant() || !type.matches("\\w*int|float|double|decimal.*")) {
      return Optional.empty();
    }
    List<Double> fractions = fractions(given, compiler);
    boolean descending =
        valueIndex == 1 && Cells.whole(compiler.constant(arguments.get(2)), 0) == 0;
    return fractions.stream().allMatch(fraction -> fraction >= 0 && fraction <= 1)
        ? Optional.of(
            new PercentileCall(
                valueIndex,
                TypeInfoUtils.getTypeInfoFromTypeString(type),
                fractions,
                descending,
                call.function().equals("percentile_disc")))
        : Optional.empty();
  }

  /** A NULL is given as NaN. */
  private static List<Double> fractions(Expression given, ExpressionCompiler compiler) {
    ColumnVector vector =
        compiler.constant(given.as(given.type().startsWith("array") ? "array<double>" : "double"));
    if (vector instanceof ListColumnVector list && !Vectors.isNull(list, 0)) {
      return IntStream.range(0, (int) list.lengths[0])
          .mapToObj(i -> fraction(list.child, (int) list.offsets[0] + i))
          .toList();
    }
    return List.of(fraction(vector, 0));
  }

  private static double fraction(ColumnVector vector, int row) {
    return Vectors.isNull(vector, row) ? Double.NaN : Cells.real(vector, row);
  }

  /** The places, from 0 and ascending, of those among so many values that make the result. */
  long[] ranks(long count) {
    return fractions.stream()
        .map(fraction -> (count - 1) * fraction)
        .flatMapToLong(
            place -> LongStream.of(rank(Math.floor(place), count), rank(Math.ceil(place), count)))
        .sorted()
        .toArray();
  }

  private long rank(double place, long count) {
    return descending ? count - 1 - (long) place : (long) place;
  }

  /** Sets a row to the result, given the values at the {@link #ranks}. */
  void write(long count, LongToDoubleFunction values, ColumnVector out, int row) {
    int first =
        out instanceof ListColumnVector list
            ? Vectors.addElements(list, row, fractions.size())
            : row;
    ColumnVector numbers = out instanceof ListColumnVector list ? list.child : out;
    for (int i = 0; i < fractions.size(); i++) {
      double place = (count - 1) * fractions.get(i);
      double before = values.applyAsDouble(rank(Math.floor(place), count));
      double after = values.applyAsDouble(rank(Math.ceil(place), count));
      double blend = (Math.ceil(place) - place) * before + (place - Math.floor(place)) * after;
      Cells.setReal(
          numbers, first + i, discrete || Double.compare(before, after) == 0 ? after : blend);
    }
  }
}
