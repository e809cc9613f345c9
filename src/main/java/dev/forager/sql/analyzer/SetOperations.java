package dev.forager.sql.analyzer;

import static dev.forager.sql.syntax.HiveSyntax.unsupported;

import com.google.common.collect.Lists;
import dev.forager.error.UsageException;
import dev.forager.exec.expression.Functions;
import dev.forager.plan.Column;
import dev.forager.plan.Relation;
import dev.forager.plan.expression.Expression;
import dev.forager.sql.query.Query;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** Binds {@code UNION ALL}, {@code INTERSECT} and {@code EXCEPT}. */
record SetOperations(Functions functions) {
  Relation of(ASTNode operation, List<Relation> given) {
    List<Column> common =
        commonColumns(Lists.transform(given, Relation::columns), operation, Optional.empty());
    List<Relation> branches = given.stream().map(branch -> Shapes.convert(branch, common)).toList();
    return switch (operation.getType()) {
      case HiveParser.TOK_UNIONALL -> new Relation.Union(branches);
      case HiveParser.TOK_INTERSECTDISTINCT -> distinct(branches, Query.JoinType.SEMI);
      case HiveParser.TOK_EXCEPTDISTINCT -> distinct(branches, Query.JoinType.ANTI);
      case HiveParser.TOK_INTERSECTALL -> all(branches, Query.JoinType.SEMI);
      case HiveParser.TOK_EXCEPTALL -> all(branches, Query.JoinType.ANTI);
      default -> throw unsupported(operation, "this kind of subquery");
    };
  }

  private Relation distinct(List<Relation> branches, Query.JoinType type) {
    Relation rows = matching(branches.get(0), branches.get(1), type);
    return new Relation.Aggregate(rows, rows.columnValues(), List.of(), rows.columns());
  }

  /** The copies of a row are numbered on each side, so that each has at most one match. */
  private Relation all(List<Relation> branches, Query.JoinType type) {
    Relation first = branches.get(0);
    List<Relation> copies =
        branches.stream()
            .map(rows -> Shapes.numbered(rows, rows.columnValues(), List.of()))
            .toList();
    return new Relation.Project(
        matching(copies.get(0), copies.get(1), type), first.columnValues(), first.columns());
  }

  private Relation matching(Relation left, Relation right, Query.JoinType type) {
    List<Expression> values = left.columnValues();
    List<Expression> equalities =
        values.stream()
            .map(value -> Terms.same(value, value.withInputsAt(index -> index + values.size())))
            .toList();
    return Joins.matching(left, right, Expression.and(equalities), type, functions);
  }

  /**
   * Columns that each of the shapes fits. Types that do not go together become {@code whenApart}.
   */
  List<Column> commonColumns(List<List<Column>> shapes, ASTNode at, Optional<String> whenApart) {
    List<Column> common = new ArrayList<>(shapes.get(0));
    for (List<Column> shape : shapes) {
      if (shape.size() != common.size()) {
        throw new UsageException(
            HiveSyntax.position(at),
            "Rows of %d and of %d columns cannot be put together."
                .formatted(common.size(), shape.size()));
      }
      for (int i = 0; i < shape.size(); i++) {
        Column sofar = common.get(i);
        String next = shape.get(i).type();
        Optional<String> type =
            sofar.type().equals(next)
                ? Optional.of(next)
                : functions.commonType(sofar.type(), next).or(() -> whenApart);
        if (type.isEmpty()) {
          throw new UsageException(
              HiveSyntax.position(at),
              "Column %s is %s in one place and %s in another. Cast one of them."
                  .formatted(sofar.name(), sofar.type(), next));
        }
        common.set(i, new Column(sofar.name(), type.get()));
      }
    }
    return List.copyOf(common);
  }
}
