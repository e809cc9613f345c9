package dev.forager.sql.analyzer;

import static dev.forager.sql.syntax.HiveSyntax.child;
import static dev.forager.sql.syntax.HiveSyntax.children;
import static dev.forager.sql.syntax.HiveSyntax.find;
import static dev.forager.sql.syntax.HiveSyntax.identifier;
import static dev.forager.sql.syntax.HiveSyntax.unsupported;

import dev.forager.plan.TableReference;
import dev.forager.sql.analyzer.Query.From;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** Reads a {@code TOK_QUERY} tree and its {@code FROM} clause, refusing all that is unknown. */
public final class QueryReader {
  /** What {@code WITH} has named so far. */
  private final Map<String, Query.Subquery> named;

  private QueryReader(Map<String, Query.Subquery> named) {
    this.named = new HashMap<>(named);
  }

  public static Query read(ASTNode query) {
    Nesting.check(query);
    return new QueryReader(Map.of()).query(query);
  }

  private Query query(ASTNode node) {
    find(node, HiveParser.TOK_CTE).ifPresent(with -> children(with).forEach(this::name));
    From from = new Query.NoTable();
    List<Query.Select> selects = new ArrayList<>();
    for (ASTNode part : children(node)) {
      switch (part.getType()) {
        case HiveParser.TOK_CTE -> {}
        case HiveParser.TOK_FROM -> from = from(child(part, 0));
        case HiveParser.TOK_INSERT -> selects.add(SelectReader.read(part));
        default -> throw unsupported(part, "this part of a query");
      }
    }
    if (selects.size() > 1 && selects.stream().anyMatch(select -> select.destination() == null)) {
      throw unsupported(node, "a plain SELECT beside other parts of a multi-insert");
    }
    return from instanceof Query.NoTable
        ? asValues(selects.get(0)).orElse(new Query(from, selects))
        : new Query(from, selects);
  }

  /** Hive's parser turns {@code VALUES} into {@code SELECT inline(array(struct(..), ..))}. */
  private static Optional<Query> asValues(Query.Select select) {
    ASTNode call = select.items().get(0).value();
    boolean madeUp = CallSyntax.is(call, "inline") && child(call, 0).getToken().getLine() == 0;
    if (!madeUp) {
      return Optional.empty();
    }
    List<ASTNode> structs = CallSyntax.arguments(child(call, 1));
    // In the first row, a name may follow each value.
    Predicate<ASTNode> isName = cell -> cell.getType() == HiveParser.TOK_ALIAS;
    List<String> names =
        CallSyntax.arguments(structs.get(0)).stream()
            .filter(isName)
            .map(alias -> identifier(child(alias, 0)))
            .toList();
    List<List<ASTNode>> rows =
        structs.stream()
            .map(row -> CallSyntax.arguments(row).stream().filter(isName.negate()).toList())
            .toList();
    Query.Item everything = new Query.Item(CallSyntax.star(), List.of());
    return Optional.of(
        new Query(
            new Query.Values(rows, names, select.at()),
            List.of(
                new Query.Select(
                    select.destination(),
                    select.where(),
                    List.of(everything),
                    null,
                    select.limit(),
                    select.at()))));
  }

  private void name(ASTNode definition) {
    String name = identifier(child(definition, 1));
    List<String> columns =
        find(definition, HiveParser.TOK_TABCOLNAME).map(QueryReader::names).orElse(List.of());
    named.put(name, new Query.Subquery(nested(child(definition, 0)), name, columns, definition));
  }

  private Query nested(ASTNode node) {
    if (node.getType() != HiveParser.TOK_QUERY) {
      throw unsupported(node, "INTERSECT, EXCEPT or MINUS");
    }
    return new QueryReader(named).query(node);
  }

  private From from(ASTNode node) {
    return switch (node.getType()) {
      case HiveParser.TOK_TABREF -> table(node);
      case HiveParser.TOK_SUBQUERY -> subquery(node);
      case HiveParser.TOK_LATERAL_VIEW, HiveParser.TOK_LATERAL_VIEW_OUTER -> lateralView(node);
      case HiveParser.TOK_JOIN, HiveParser.TOK_LEFTOUTERJOIN -> join(node);
      case HiveParser.TOK_CROSSJOIN,
          HiveParser.TOK_RIGHTOUTERJOIN,
          HiveParser.TOK_FULLOUTERJOIN,
          HiveParser.TOK_LEFTSEMIJOIN,
          HiveParser.TOK_LEFTANTISEMIJOIN ->
          throw unsupported(child(node, 1), "joins other than JOIN and LEFT JOIN");
      default -> throw unsupported(node, "this kind of FROM clause");
    };
  }

  private From table(ASTNode node) {
    TableReference table = HiveSyntax.table(child(node, 0));
    String alias = table.table();
    for (ASTNode part : children(node).subList(1, node.getChildCount())) {
      if (part.getType() != HiveParser.Identifier) {
        throw unsupported(part, "TABLESAMPLE, time travel or properties in a FROM clause");
      }
      alias = identifier(part);
    }
    Query.Subquery definition = table.database() == null ? named.get(table.table()) : null;
    return definition == null
        ? new Query.Table(table, alias)
        : new Query.Subquery(definition.query(), alias, definition.names(), node);
  }

  private From subquery(ASTNode node) {
    ASTNode body = child(node, 0);
    String alias = identifier(child(node, 1));
    if (body.getType() != HiveParser.TOK_UNIONALL) {
      return new Query.Subquery(nested(body), alias, List.of(), node);
    }
    List<Query> branches = new ArrayList<>();
    addBranches(body, branches);
    return new Query.Union(branches, alias, node);
  }

  private void addBranches(ASTNode node, List<Query> branches) {
    if (node.getType() == HiveParser.TOK_UNIONALL) {
      children(node).forEach(branch -> addBranches(branch, branches));
    } else {
      branches.add(nested(node));
    }
  }

  private From lateralView(ASTNode node) {
    ASTNode item = child(child(node, 0), 0);
    List<ASTNode> parts = children(item);
    ASTNode call = parts.get(0);
    ExpressionCheck.check(call);
    return new Query.LateralView(
        from(child(node, 1)),
        call,
        identifier(child(parts.get(parts.size() - 1), 0)),
        parts.subList(1, parts.size() - 1).stream().map(HiveSyntax::identifier).toList(),
        node.getType() == HiveParser.TOK_LATERAL_VIEW_OUTER);
  }

  private From join(ASTNode node) {
    ASTNode condition = node.getChildCount() > 2 ? child(node, 2) : null;
    if (condition == null
        || !(condition.getType() == HiveParser.TOK_TABCOLNAME || hasEquality(condition))) {
      throw unsupported(child(node, 1), "a join without ON left_value = right_value");
    }
    ExpressionCheck.check(condition);
    return new Query.Join(
        from(child(node, 0)),
        from(child(node, 1)),
        condition,
        node.getType() == HiveParser.TOK_LEFTOUTERJOIN);
  }

  private static boolean hasEquality(ASTNode condition) {
    return condition.getType() == HiveParser.KW_AND
        ? children(condition).stream().anyMatch(QueryReader::hasEquality)
        : condition.getType() == HiveParser.EQUAL || condition.getType() == HiveParser.EQUAL_NS;
  }

  static List<String> names(ASTNode list) {
    return children(list).stream().map(HiveSyntax::identifier).toList();
  }
}
