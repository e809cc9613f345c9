package dev.forager.sql.analyzer;

import static dev.forager.sql.syntax.HiveSyntax.unsupported;

import dev.forager.exec.expression.Functions;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.List;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** Refuses the expressions that need more than one row. */
final class ExpressionCheck {
  private ExpressionCheck() {}

  static void check(ASTNode expression) {
    List<ASTNode> nodes = HiveSyntax.descendants(expression);
    for (ASTNode node : nodes) {
      switch (node.getType()) {
        case HiveParser.TOK_WINDOWSPEC -> throw unsupported(node, "window functions (OVER)");
        case HiveParser.TOK_FUNCTIONDI -> throw unsupported(node, "DISTINCT");
        case HiveParser.TOK_SUBQUERY_EXPR -> throw unsupported(node, "subqueries outside FROM");
        default -> {}
      }
    }
    for (ASTNode node : nodes) {
      String aggregate = CallSyntax.name(node).filter(Functions::isAggregate).orElse(null);
      if (aggregate != null) {
        throw unsupported(node, "aggregates such as " + aggregate + "(), except a lone count(*)");
      }
    }
  }
}
