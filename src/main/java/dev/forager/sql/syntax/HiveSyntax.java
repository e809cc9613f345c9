package dev.forager.sql.syntax;

import dev.forager.error.Position;
import dev.forager.error.UsageException;
import dev.forager.plan.TableReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** Hive's syntax trees: getting one, and reading its parts. */
public final class HiveSyntax {
  private static final Position START = new Position(1, 1);

  private HiveSyntax() {}

  /** The tree of one statement that has no closing semicolon. */
  public static ASTNode parse(String statement) {
    return StatementParser.parse(statement, START);
  }

  /** Where the node's first word is. A node that the parser made up takes its parent's place. */
  public static Position position(ASTNode node) {
    for (ASTNode at = node; at != null; at = (ASTNode) at.getParent()) {
      Position first = null;
      for (ASTNode part : descendants(at)) {
        if (part.getToken() != null && part.getToken().getLine() > 0) {
          Position here =
              new Position(part.getToken().getLine(), part.getToken().getCharPositionInLine() + 1);
          first = first == null || precedes(here, first) ? here : first;
        }
      }
      if (first != null) {
        return first;
      }
    }
    return START;
  }

  private static boolean precedes(Position a, Position b) {
    return a.line() < b.line() || (a.line() == b.line() && a.column() < b.column());
  }

  public static List<ASTNode> children(ASTNode node) {
    List<ASTNode> children = new ArrayList<>(node.getChildCount());
    for (int i = 0; i < node.getChildCount(); i++) {
      children.add(child(node, i));
    }
    return children;
  }

  public static ASTNode child(ASTNode node, int index) {
    return (ASTNode) node.getChild(index);
  }

  /** The first child that is of this {@code HiveParser} token type. */
  public static Optional<ASTNode> find(ASTNode node, int token) {
    return Optional.ofNullable((ASTNode) node.getFirstChildWithType(token));
  }

  /** The node and all below it, found without recursion because a tree may be very deep. */
  public static List<ASTNode> descendants(ASTNode node) {
    List<ASTNode> all = new ArrayList<>(List.of(node));
    for (int i = 0; i < all.size(); i++) {
      all.addAll(children(all.get(i)));
    }
    return all;
  }

  /** A name, in lower case. */
  public static String identifier(ASTNode node) {
    return BaseSemanticAnalyzer.unescapeIdentifier(node.getText()).toLowerCase(Locale.ROOT);
  }

  /** A string literal's value. */
  public static String literal(ASTNode node) {
    return BaseSemanticAnalyzer.unescapeSQLString(node.getText());
  }

  /** Whether a key of an order ends in {@code NULLS FIRST} or {@code NULLS LAST}. */
  public static boolean saysWhereNullsGo(ASTNode key) {
    return child(key, 0).getText().equals(GrammarGaps.WRITTEN_NULL_ORDER);
  }

  public static UsageException unsupported(ASTNode node, String what) {
    return new UsageException(
        position(node), "Forager does not support " + what + ". Run that part in Hive or Spark.");
  }

  /** Reads a {@code TOK_TABNAME} node, or a bare name. */
  public static TableReference table(ASTNode node) {
    List<ASTNode> parts = node.getType() == HiveParser.TOK_TABNAME ? children(node) : List.of(node);
    // Old scripts write `db.table` in one pair of backticks.
    List<String> names =
        parts.stream()
            .flatMap(part -> List.of(identifier(part).split("\\.", -1)).stream())
            .toList();
    if (names.size() > 2) {
      throw unsupported(node, "table names of more than two parts");
    }
    return new TableReference(
        names.size() == 2 ? names.get(0) : null, names.get(names.size() - 1), position(node));
  }
}
