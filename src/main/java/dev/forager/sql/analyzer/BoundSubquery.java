package dev.forager.sql.analyzer;

import static dev.forager.sql.syntax.HiveSyntax.child;
import static dev.forager.sql.syntax.HiveSyntax.children;

import com.google.common.collect.Lists;
import dev.forager.plan.Join;
import dev.forager.plan.Relation;
import dev.forager.plan.expression.AggregateCall;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.Syntax;
import dev.forager.sql.analyzer.Scope.Name;
import dev.forager.sql.analyzer.Scope.Visibility;
import dev.forager.sql.query.CallSyntax;
import dev.forager.sql.query.Query;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/**
 * The rows of a subquery in an expression, for all outer rows at once.
 *
 * @param rows its own columns, followed by one for each of {@code outer}
 * @param outer the columns of the enclosing query that it uses
 */
record BoundSubquery(Relation rows, List<Expression> outer) {
  /** Aggregates that are NULL for no rows. */
  private static final Set<String> NULL_FOR_NOTHING = Set.of("sum", "avg", "min", "max");

  /** With {@code isValue}, a missing row means the same as one that holds NULL. */
  static BoundSubquery of(Query query, Resolver enclosing, Binder binder, boolean isValue) {
    Query.Select select = query.selects().get(0);
    Scope from = binder.rowsOf(select, binder.from(query), query);
    SelectBinder clauses = new SelectBinder(select, binder.subqueries(query));
    Map<ASTNode, Name> references = references(select.at(), from, enclosing);
    List<Integer> used = references.values().stream().map(Name::index).distinct().toList();
    if (used.isEmpty()) {
      return new BoundSubquery(clauses.bind(enclosing.of(from), Correlation.NONE), List.of());
    }
    List<Expression> outer =
        used.stream().map(index -> enclosing.typed(new Syntax.Input(index))).toList();
    Relation domain =
        Shapes.aggregate(
            withoutSubqueries(enclosing.relation(), Collections.max(used)), outer, List.of());
    List<Expression> equal =
        outer.stream()
            .flatMap(column -> equalTo(column, select, references, enclosing.of(from)).stream())
            .toList();
    // Where each outer value is equal to an inner one, the inner rows tell the values themselves.
    Relation both =
        equal.size() == outer.size()
            ? Shapes.extend(from.relation(), equal, domain.columns())
            : new Join(from.relation(), domain, Expression.Literal.TRUE, Join.Kind.INNER);
    List<Name> names =
        references.values().stream()
            .map(name -> name.at(used.indexOf(name.index())).as(Visibility.OUTER))
            .distinct()
            .toList();
    Correlation correlation =
        new Correlation(outer, isValue && isNullForNothing(select) ? null : domain)
            .from(from.relation().columns().size());
    Resolver inner = enclosing.of(from.beside(names, both));
    references
        .keySet()
        .forEach(node ->
            enclosing
                .columnOf(node)
                .ifPresent(column ->
                    inner.bind(
                        node, correlation.columns().get(used.indexOf(column.index())).syntax())));
    return new BoundSubquery(clauses.bind(inner, correlation), outer);
  }

  /**
   * More outer values do no harm, so they are taken from before the joins of earlier subqueries.
   */
  private static Relation withoutSubqueries(Relation rows, int lastColumn) {
    Relation found = rows;
    for (Relation at = rows; keepsColumns(at, lastColumn); at = at.inputs().get(0)) {
      found = at instanceof Join join ? join.left() : found;
    }
    return found;
  }

  private static boolean keepsColumns(Relation rows, int last) {
    if (rows instanceof Join join) {
      return join.kind() != Join.Kind.INNER
          && join.kind() != Join.Kind.FULL
          && last < join.left().columns().size();
    }
    return rows instanceof Relation.Filter
        || (rows instanceof Relation.Project project
            && project
                .values()
                .subList(0, last + 1)
                .equals(rows.columnValues().subList(0, last + 1)));
  }

  /** The names at any depth that only the enclosing query has, and that query's aggregates. */
  private static Map<ASTNode, Name> references(ASTNode node, Scope from, Resolver enclosing) {
    Map<ASTNode, Name> found = new LinkedHashMap<>();
    Scope outside = enclosing.scope();
    Deque<ASTNode> open = new ArrayDeque<>(List.of(node));
    while (!open.isEmpty()) {
      ASTNode next = open.pop();
      boolean isName =
          next.getType() == HiveParser.TOK_TABLE_OR_COL || CallSyntax.isQualified(next);
      if (isName && !from.candidates(next).isEmpty()) {
        continue;
      }
      List<Name> names =
          isName ? outside.candidates(next) : enclosing.columnOf(next).stream().toList();
      if (names.size() == 1 && names.get(0).index() != Name.UNGROUPED) {
        found.put(next, names.get(0));
      } else {
        open.addAll(children(next));
      }
    }
    return found;
  }

  private static Optional<Expression> equalTo(
      Expression column, Query.Select select, Map<ASTNode, Name> references, Resolver inner) {
    for (ASTNode conjunct :
        select.where() == null ? List.<ASTNode>of() : CallSyntax.conjuncts(select.where())) {
      for (int side = 0; side < 2 && conjunct.getType() == HiveParser.EQUAL; side++) {
        Name name = references.get(child(conjunct, side));
        ASTNode other = child(conjunct, 1 - side);
        if (name != null
            && column.syntax().equals(new Syntax.Input(name.index()))
            && inner
                .unbound(
                    List.of(other),
                    part -> references.containsKey(part) || CallSyntax.isSubquery(part))
                .isEmpty()) {
          Expression value = inner.expression(other);
          if (value.type().equals(column.type()) && value.isDeterministic()) {
            return Optional.of(value);
          }
        }
      }
    }
    return Optional.empty();
  }

  private static boolean isNullForNothing(Query.Select select) {
    ASTNode item = select.items().get(0).value();
    return select.groupBy() == null
        && !CallSyntax.hasWindow(item)
        && CallSyntax.name(item).filter(NULL_FOR_NOTHING::contains).isPresent();
  }

  int width() {
    return rows.columns().size() - outer.size();
  }

  /** One row for each combination of outer values that has any, with these totals of its rows. */
  BoundSubquery totals(List<AggregateCall> calls) {
    Relation groups =
        Shapes.aggregate(rows, rows.columnValues().subList(width(), rows.columns().size()), calls);
    List<Expression> values = new ArrayList<>(groups.columnValues());
    Collections.rotate(values, -outer.size());
    return new BoundSubquery(Shapes.project(groups, values), outer);
  }

  /**
   * Joins it to the enclosing rows.
   *
   * @param condition what else a pair must meet, given the pairs and the subquery's own columns
   *     there
   * @return the position of the first column that is added
   */
  int joinTo(
      Resolver enclosing,
      Join.Kind kind,
      BiFunction<Resolver, List<Syntax>, Expression> condition) {
    Relation left = enclosing.relation();
    int first = left.columns().size();
    Relation pairs = new Join(left, rows, Expression.Literal.TRUE, Join.Kind.INNER);
    List<Expression> own = pairs.columnValues().subList(first, pairs.columns().size());
    List<Expression> conditions = new ArrayList<>();
    for (int i = 0; i < outer.size(); i++) {
      conditions.add(Terms.same(outer.get(i), own.get(width() + i)));
    }
    conditions.add(
        condition.apply(
            enclosing.of(Scope.of(pairs, "")), Lists.transform(own, Expression::syntax)));
    enclosing.advance(new Join(left, rows, Expression.and(conditions), kind));
    return first;
  }

  int joinTo(Resolver enclosing, Join.Kind kind) {
    return joinTo(enclosing, kind, (pairs, own) -> Expression.Literal.TRUE);
  }
}
