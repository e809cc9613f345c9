package dev.forager.sql.optimizer;

import dev.forager.plan.Join;
import dev.forager.plan.Relation;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.WindowCall;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Finds what would go wrong if a query's rows for some lines were added to those for others. */
public final class PartialResults {
  private static final String REMEDY =
      ". Load the lines into a table of their own, and compute this from that table with INSERT OVERWRITE";

  private static final Set<String> THE_FIRST = Set.of("n=1", "n==1", "1=n", "n<=1", "n<2");

  private PartialResults() {}

  /** The words that follow "An incremental load cannot take". Dropping duplicates is no fault. */
  public static Optional<String> fault(Relation output) {
    List<Relation> way = Relations.mainWay(output).toList();
    return way.stream().flatMap(relation -> fault(relation, way).stream()).findFirst();
  }

  private static Optional<String> fault(Relation relation, List<Relation> way) {
    if (relation instanceof Relation.Limit) {
      return Optional.of("LIMIT: the lines left out would count as loaded");
    }
    if (relation instanceof Join join && join.kind() == Join.Kind.FULL) {
      return Optional.of("FULL JOIN: a row's match may be among the lines of another run" + REMEDY);
    }
    if (relation instanceof Relation.Aggregate groups && !groups.calls().isEmpty()) {
      return Optional.of(
          "an aggregate: each run would append partial totals, of its new lines alone" + REMEDY);
    }
    if (relation instanceof Relation.Window window) {
      return IntStream.range(0, window.calls().size())
          .filter(call -> !picksRows(window, call, way))
          .mapToObj(call -> window.calls().get(call).call().function())
          .map(function ->
              function
                  + " over a window: each run would append partial totals or numbers, of its new lines alone"
                  + REMEDY)
          .findFirst();
    }
    return Optional.empty();
  }

  /** Whether the call is a rank by which only the first row of each key is kept. */
  private static boolean picksRows(Relation.Window window, int call, List<Relation> way) {
    int column = window.input().columns().size() + call;
    return !window.partition().isEmpty()
        && WindowCall.RANKS.contains(window.calls().get(call).call().function())
        && way.stream()
            .anyMatch(each ->
                each instanceof Relation.Filter filter
                    && filter.condition().conjuncts().stream()
                        .anyMatch(test ->
                            wantsTheFirst(
                                test, value -> holds(filter.input(), value, window, column))));
  }

  private static boolean wantsTheFirst(Expression test, Predicate<Expression> isRank) {
    if (!(test instanceof Expression.Call comparison) || test.operands().size() != 2) {
      return false;
    }
    List<String> sides =
        test.operands().stream()
            .map(side ->
                isRank.test(side)
                    ? "n"
                    : side instanceof Expression.Literal number ? number.syntax().text() : "?")
            .toList();
    return THE_FIRST.contains(sides.get(0) + comparison.name() + sides.get(1));
  }

  /** Whether a value over some rows is that column of the window. */
  private static boolean holds(
      Relation rows, Expression value, Relation.Window window, int column) {
    if (!(value instanceof Expression.Input input) || input.index() >= rows.columns().size()) {
      return false;
    }
    if (rows.equals(window)) {
      return input.index() == column;
    }
    if (rows instanceof Relation.Project project) {
      return holds(project.input(), project.values().get(input.index()), window, column);
    }
    return !(rows instanceof Relation.Aggregate)
        && rows.inputs().stream()
            .limit(rows instanceof Join ? 1 : Long.MAX_VALUE)
            .anyMatch(below -> holds(below, value, window, column));
  }
}
