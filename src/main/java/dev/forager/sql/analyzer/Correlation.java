package dev.forager.sql.analyzer;

import dev.forager.plan.Relation;
import dev.forager.plan.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a subquery depends on the enclosing query. It is computed once for all outer rows: their
 * values are columns of its own rows, by which it groups, ranks and limits apart, and which end its
 * result.
 *
 * @param columns where those values are among the subquery's columns
 * @param domain each combination of them; null unless a total is needed also where no row has it
 */
record Correlation(List<Expression> columns, @Nullable Relation domain) {
  static final Correlation NONE = new Correlation(List.of(), null);

  /** The same values, as the columns of another relation from {@code first} on. */
  Correlation from(int first) {
    List<Expression> moved = new ArrayList<>();
    columns.forEach(column -> moved.add(new Expression.Input(first + moved.size(), column.type())));
    return new Correlation(moved, domain);
  }
}
