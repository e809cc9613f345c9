package dev.forager.sql.analyzer;

import static dev.forager.sql.syntax.HiveSyntax.children;
import static dev.forager.sql.syntax.HiveSyntax.unsupported;

import dev.forager.exec.expression.Functions;
import dev.forager.plan.Join;
import dev.forager.plan.Relation;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.Syntax;
import dev.forager.sql.analyzer.Scope.Name;
import dev.forager.sql.analyzer.Scope.Visibility;
import dev.forager.sql.query.CallSyntax;
import dev.forager.sql.query.Query;
import dev.forager.sql.query.Query.JoinType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** Binds one join of a {@code FROM} clause. */
record Joins(Query.Joined join, Subqueries subqueries) {
  Scope bind(Resolver left, Scope right) {
    ASTNode on = join.condition();
    boolean isUsing = on != null && on.getType() == HiveParser.TOK_TABCOLNAME;
    if (on != null
        && !isUsing
        && join.type() == JoinType.INNER
        && !left.unbound(List.of(on), CallSyntax::isSubquery).isEmpty()) {
      Resolver pairs = left.of(pairs(left.scope(), right));
      subqueries.filter(pairs, on);
      return pairs.scope();
    }
    if (on != null) {
      subqueries.attach(left, List.of(on));
    }
    Scope pairs = pairs(left.scope(), right);
    Resolver both = left.widened(pairs);
    List<List<Name>> shared = on != null && isUsing ? shared(on, left.scope(), right) : List.of();
    Expression condition = on == null || isUsing ? equalities(shared, both) : both.condition(on);
    if (on != null && both.columns().size() > pairs.relation().columns().size()) {
      throw unsupported(on, "a macro with an argument that varies in ON");
    }
    if (join.type() == JoinType.SEMI || join.type() == JoinType.ANTI) {
      return left.scope()
          .over(
              matching(
                  left.relation(), right.relation(), condition, join.type(), left.functions()));
    }
    both.advance(joined(left.relation(), right.relation(), condition));
    return withShared(both, shared);
  }

  private static Scope pairs(Scope left, Scope right) {
    return left.beside(
        right.names(),
        new Join(left.relation(), right.relation(), Expression.Literal.TRUE, Join.Kind.INNER));
  }

  private Relation joined(Relation left, Relation right, Expression condition) {
    return switch (join.type()) {
      case LEFT -> new Join(left, right, condition, Join.Kind.LEFT);
      case FULL -> new Join(left, right, condition, Join.Kind.FULL);
      case RIGHT ->
          new Join(left, right, condition, Join.Kind.INNER)
              .swapped(Join.Kind.LEFT, UnaryOperator.identity());
      case INNER, SEMI, ANTI -> new Join(left, right, condition, Join.Kind.INNER);
    };
  }

  /** The left rows that have a match, or with {@code ANTI} those that have none. */
  static Relation matching(
      Relation left, Relation right, Expression condition, JoinType type, Functions functions) {
    Relation marked = new Join(left, right, condition, Join.Kind.MARK);
    Syntax mark = new Syntax.Input(left.columns().size());
    Syntax wanted = type == JoinType.ANTI ? Terms.operator("not", mark) : mark;
    Relation kept = new Relation.Filter(marked, functions.typed(wanted, marked.columns()));
    return new Relation.Project(kept, left.columnValues(), left.columns());
  }

  /** For each column of {@code USING}, its left and its right name among the pairs. */
  private static List<List<Name>> shared(ASTNode using, Scope left, Scope right) {
    int width = left.relation().columns().size();
    return children(using).stream()
        .map(column ->
            List.of(
                last(left, column), right.column(column).at(width + right.column(column).index())))
        .toList();
  }

  /** As in Hive, a name that several earlier tables have means that of the last. */
  private static Name last(Scope left, ASTNode column) {
    List<Name> found = left.candidates(column);
    return found.isEmpty() ? left.column(column) : found.get(found.size() - 1);
  }

  private static Expression equalities(List<List<Name>> shared, Resolver both) {
    return Expression.and(
        shared.stream()
            .map(names -> both.typed(Terms.operator("=", input(names.get(0)), input(names.get(1)))))
            .toList());
  }

  /** {@code USING} lists each of its columns once, and ahead of the others. */
  private Scope withShared(Resolver both, List<List<Name>> shared) {
    List<Name> names = new ArrayList<>(both.scope().names());
    for (int i = 0; i < shared.size(); i++) {
      List<Name> sides = shared.get(i);
      sides.forEach(side -> names.set(names.indexOf(side), side.as(Visibility.BY_TABLE)));
      Name merged = sides.get(join.type() == JoinType.RIGHT ? 1 : 0);
      if (join.type() == JoinType.FULL) {
        Expression either =
            both.column(
                both.typed(Terms.call("coalesce", input(sides.get(0)), input(sides.get(1)))));
        merged = merged.at(((Expression.Input) either).index());
      }
      names.add(i, new Name("", merged.column(), merged.index(), Visibility.ALWAYS));
    }
    return new Scope(both.relation(), names);
  }

  private static Syntax input(Name name) {
    return new Syntax.Input(name.index());
  }
}
