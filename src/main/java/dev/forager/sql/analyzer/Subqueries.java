package dev.forager.sql.analyzer;

import static dev.forager.sql.syntax.HiveSyntax.child;
import static dev.forager.sql.syntax.HiveSyntax.children;
import static dev.forager.sql.syntax.HiveSyntax.unsupported;
import static java.util.Objects.requireNonNull;

import dev.forager.error.UsageException;
import dev.forager.plan.Join;
import dev.forager.plan.Relation;
import dev.forager.plan.expression.AggregateCall;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.Syntax;
import dev.forager.sql.query.CallSyntax;
import dev.forager.sql.query.Query;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.parse.ASTNode;

/**
 * Turns the subqueries in expressions into joins.
 *
 * @param queries those of one query, by their nodes
 */
record Subqueries(Binder binder, Map<ASTNode, Query> queries) {
  /** For each comparison, the one that is false where it is true. */
  private static final Map<String, String> OPPOSITE =
      Map.of(
          "=", "<>", "==", "<>", "<>", "=", "!=", "=", "<", ">=", "<=", ">", ">", "<=", ">=", "<");

  /**
   * Keeps the rows that meet a condition. Its plain parts go first, so that fewer rows are joined.
   */
  Resolver filter(Resolver rows, ASTNode condition) {
    if (rows.unbound(List.of(condition), CallSyntax::isSubquery).isEmpty()) {
      rows.filter(rows.condition(condition));
      return rows;
    }
    List<ASTNode> parts = new ArrayList<>(CallSyntax.conjuncts(condition));
    parts.sort(
        Comparator.comparing(
            part -> !rows.unbound(List.of(part), CallSyntax::isSubquery).isEmpty()));
    for (ASTNode part : parts) {
      if (CallSyntax.isSubquery(part)) {
        bind(rows, part, false);
      }
      attach(rows, List.of(part));
      rows.filter(rows.condition(part));
    }
    return rows;
  }

  /** Adds the columns from which the value of each subquery in the expressions is read. */
  void attach(Resolver rows, List<ASTNode> expressions) {
    rows.unbound(expressions, CallSyntax::isSubquery).forEach(node -> bind(rows, node, true));
  }

  /** The {@code WHERE} clauses of the subqueries in the expressions. */
  List<ASTNode> conditions(Resolver rows, List<ASTNode> expressions) {
    return rows.unbound(expressions, CallSyntax::isSubquery).stream()
        .flatMap(
            node -> Stream.ofNullable(requireNonNull(queries.get(node)).selects().get(0).where()))
        .toList();
  }

  /** Without {@code tellsNull}, NULL may be given as false. */
  private void bind(Resolver rows, ASTNode node, boolean tellsNull) {
    List<String> words =
        children(child(node, 0)).stream()
            .map(word -> word.getText().toLowerCase(Locale.ROOT))
            .toList();
    List<ASTNode> tested = node.getChildCount() > 2 ? List.of(child(node, 2)) : List.of();
    attach(rows, tested);
    BoundSubquery subquery =
        binder.asLookup(() ->
            BoundSubquery.of(requireNonNull(queries.get(node)), rows, binder, words.isEmpty()));
    if (tested.isEmpty() && !words.isEmpty()) {
      rows.bind(node, new Syntax.Input(atMostOneOfEach(subquery).joinTo(rows, Join.Kind.MARK)));
      return;
    }
    List<ASTNode> values =
        tested.isEmpty() || subquery.width() == 1 ? tested : CallSyntax.members(tested.get(0));
    if (subquery.width() != Math.max(1, values.size())) {
      throw new UsageException(
          HiveSyntax.position(node),
          "Cannot use this subquery: it gives %d columns, in the place of %d."
              .formatted(subquery.width(), Math.max(1, values.size())));
    }
    if (words.isEmpty()) {
      Relation own = subquery.rows();
      // A second row is all that it takes to fail.
      BoundSubquery few =
          subquery.outer().isEmpty()
              ? new BoundSubquery(new Relation.Limit(own, 0, 2), List.of())
              : subquery;
      rows.bind(node, new Syntax.Input(few.joinTo(rows, Join.Kind.SINGLE)));
      return;
    }
    List<Expression> left =
        values.stream()
            .map(rows::expression)
            .map(value -> value.isConstant() ? value : rows.column(value))
            .toList();
    boolean forAll = words.get(0).equals("all");
    String written = words.size() > 1 ? words.get(1) : "=";
    String comparison = OPPOSITE.get(forAll ? written : OPPOSITE.getOrDefault(written, ""));
    if (comparison == null || (left.size() > 1 && !comparison.equals("="))) {
      throw unsupported(node, written + " with such a subquery");
    }
    Syntax some =
        Resolver.at(node, () -> some(rows, left, comparison, subquery, tellsNull || forAll));
    rows.bind(node, forAll ? Terms.operator("not", some) : some);
  }

  private static BoundSubquery atMostOneOfEach(BoundSubquery subquery) {
    return subquery.outer().isEmpty()
        ? new BoundSubquery(new Relation.Limit(subquery.rows(), 0, 1), List.of())
        : subquery;
  }

  /** Whether the comparison holds for some row, in three-valued logic. */
  private static Syntax some(
      Resolver rows,
      List<Expression> left,
      String comparison,
      BoundSubquery subquery,
      boolean tellsNull) {
    if (!comparison.equals("=")) {
      return orNull(
          beyond(rows, left.get(0), comparison, subquery), meetsNull(rows, left.get(0), subquery));
    }
    BiFunction<Resolver, List<Syntax>, Expression> equal =
        (pairs, own) ->
            Expression.and(
                IntStream.range(0, left.size())
                    .mapToObj(
                        i -> pairs.typed(Terms.operator("=", left.get(i).syntax(), own.get(i))))
                    .toList());
    Syntax found = new Syntax.Input(subquery.joinTo(rows, Join.Kind.MARK, equal));
    if (!tellsNull) {
      return found;
    }
    if (left.size() == 1) {
      return orNull(found, meetsNull(rows, left.get(0), subquery));
    }
    int unsure =
        subquery.joinTo(
            rows,
            Join.Kind.MARK,
            (pairs, own) -> pairs.typed(Terms.call("isnull", equal.apply(pairs, own).syntax())));
    return orNull(found, new Syntax.Input(unsure));
  }

  /** A value is less than some other if it is less than the greatest. */
  private static Syntax beyond(
      Resolver rows, Expression left, String comparison, BoundSubquery subquery) {
    Expression right = Shapes.column(subquery.rows(), 0);
    Expression compared = right.as(rows.functions().comparisonType(left.type(), right.type()));
    List<AggregateCall> extremes =
        Stream.of("min", "max")
            .map(function ->
                new AggregateCall(
                    function, List.of(compared), Expression.Literal.TRUE, compared.type()))
            .toList();
    int least = subquery.totals(extremes).joinTo(rows, Join.Kind.LEFT);
    Syntax toLeast = Terms.operator(comparison, left.syntax(), new Syntax.Input(least));
    Syntax toGreatest = Terms.operator(comparison, left.syntax(), new Syntax.Input(least + 1));
    return Terms.operator("or", toLeast, toGreatest);
  }

  /** Whether the subquery has rows, and NULL is on one side of a comparison with them. */
  private static Syntax meetsNull(Resolver rows, Expression left, BoundSubquery subquery) {
    Expression right = Shapes.column(subquery.rows(), 0);
    List<AggregateCall> counts =
        Stream.of(List.<Expression>of(), List.of(right))
            .map(arguments ->
                new AggregateCall("count", arguments, Expression.Literal.TRUE, "bigint"))
            .toList();
    int first = subquery.totals(counts).joinTo(rows, Join.Kind.LEFT);
    Syntax all = new Syntax.Input(first);
    return Terms.operator(
        "and",
        Terms.operator(">", all, Terms.bigint(0).syntax()),
        Terms.operator(
            "or",
            Terms.call("isnull", left.syntax()),
            Terms.operator(">", all, new Syntax.Input(first + 1))));
  }

  private static Syntax orNull(Syntax holds, Syntax isUnknown) {
    Syntax otherwise =
        Terms.call(
            "if", isUnknown, Terms.nullOf("boolean").syntax(), Expression.Literal.FALSE.syntax());
    return Terms.call("if", holds, Expression.Literal.TRUE.syntax(), otherwise);
  }
}
