package dev.forager.sql.analyzer;

import static dev.forager.sql.syntax.HiveSyntax.child;
import static dev.forager.sql.syntax.HiveSyntax.children;
import static dev.forager.sql.syntax.HiveSyntax.find;
import static dev.forager.sql.syntax.HiveSyntax.unsupported;

import dev.forager.error.UsageException;
import dev.forager.sql.analyzer.Query.Item;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.List;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** Reads a {@code TOK_INSERT} tree, which is what Hive's parser makes of any {@code SELECT}. */
final class SelectReader {
  private SelectReader() {}

  static Query.Select read(ASTNode node) {
    children(node).forEach(SelectReader::checkClause);
    ASTNode select = find(node, HiveParser.TOK_SELECT).orElseThrow();
    ASTNode where = find(node, HiveParser.TOK_WHERE).map(clause -> child(clause, 0)).orElse(null);
    List<Item> items =
        children(select).stream()
            .filter(item -> item.getType() == HiveParser.TOK_SELEXPR)
            .map(SelectReader::item)
            .toList();
    Query.TransformClause script = null;
    ASTNode first = items.get(0).value();
    if (first.getType() == HiveParser.TOK_TRANSFORM) {
      script = TransformReader.read(first);
      items = children(child(first, 0)).stream().map(value -> new Item(value, List.of())).toList();
    }
    if (where != null) {
      ExpressionCheck.check(where);
    }
    if (script != null || items.size() > 1 || !CallSyntax.countsRows(first)) {
      items.forEach(item -> ExpressionCheck.check(item.value()));
    }
    return new Query.Select(
        DestinationReader.read(child(node, 0)),
        where,
        items,
        script,
        find(node, HiveParser.TOK_LIMIT).map(SelectReader::limit).orElse(null),
        select);
  }

  private static void checkClause(ASTNode clause) {
    String refused =
        switch (clause.getType()) {
          case HiveParser.TOK_DESTINATION,
              HiveParser.TOK_INSERT_INTO,
              HiveParser.TOK_SELECT,
              HiveParser.TOK_WHERE,
              HiveParser.TOK_LIMIT ->
              null;
          // At the end it only shapes files, which Forager merges anyway. Further in, a script
          // may count on getting each key's rows together.
          case HiveParser.TOK_DISTRIBUTEBY ->
              isFinal(clause) ? null : "DISTRIBUTE BY inside a subquery";
          case HiveParser.TOK_SELECTDI -> "DISTINCT, or UNION without ALL";
          case HiveParser.TOK_GROUPBY,
              HiveParser.TOK_ROLLUP_GROUPBY,
              HiveParser.TOK_CUBE_GROUPBY,
              HiveParser.TOK_GROUPING_SETS ->
              "GROUP BY";
          case HiveParser.TOK_HAVING -> "HAVING";
          case HiveParser.TOK_ORDERBY -> "ORDER BY";
          case HiveParser.TOK_SORTBY -> "SORT BY";
          case HiveParser.TOK_CLUSTERBY -> "CLUSTER BY";
          case HiveParser.KW_WINDOW, HiveParser.TOK_QUALIFY -> "window functions";
          default -> "this clause";
        };
    if (refused != null) {
      throw unsupported(clause, refused);
    }
  }

  private static boolean isFinal(ASTNode clause) {
    return clause.getAncestor(HiveParser.TOK_SUBQUERY) == null;
  }

  private static Item item(ASTNode node) {
    return new Item(
        child(node, 0), children(node).stream().skip(1).map(HiveSyntax::identifier).toList());
  }

  private static Query.Limit limit(ASTNode clause) {
    List<Long> numbers = children(clause).stream().map(SelectReader::wholeNumber).toList();
    return new Query.Limit(
        numbers.size() > 1 ? numbers.get(0) : 0, numbers.get(numbers.size() - 1));
  }

  private static long wholeNumber(ASTNode number) {
    try {
      return Long.parseLong(number.getText());
    } catch (NumberFormatException e) {
      throw new UsageException(HiveSyntax.position(number), "LIMIT takes a whole number.");
    }
  }
}
