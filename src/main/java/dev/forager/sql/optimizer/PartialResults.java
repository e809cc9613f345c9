package dev.forager.sql.optimizer;

import dev.forager.plan.Join;
import dev.forager.plan.Relation;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.WindowCall;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds what would go wrong if a query's rows for some lines were added to those for others. */
public final class PartialResults {
  private static final String REMEDY =
      ". Load the lines into a table of their own, and compute this from that table with INSERT OVERWRITE";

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

  /** Whether the call is a rank by which rows are dropped. */
  private static boolean picksRows(Relation.Window window, int call, List<Relation> way) {
    return WindowCall.RANKS.contains(window.calls().get(call).call().function())
        && way.stream()
            .anyMatch(each ->
                (each instanceof Relation.Filter || each instanceof Join)
                    && each.expressions().stream()
                        .anyMatch(test ->
                            reads(
                                test,
                                each.inputs().get(0),
                                window,
                                window.input().columns().size() + call)));
  }

  /** Whether a value over some rows depends on that column of the window. */
  private static boolean reads(
      Expression value, Relation rows, Relation.Window window, int column) {
    return value.inputs().anyMatch(index -> holds(rows, index, window, column));
  }

  private static boolean holds(Relation rows, int index, Relation.Window window, int column) {
    if (index >= rows.columns().size() || rows.equals(window)) {
      return index == column && rows.equals(window);
    }
    if (rows instanceof Relation.Project project) {
      return reads(project.values().get(index), project.input(), window, column);
    }
    return rows.inputs().stream()
        .limit(rows instanceof Join ? 1 : Long.MAX_VALUE)
        .anyMatch(input -> holds(input, index, window, column));
  }
}
