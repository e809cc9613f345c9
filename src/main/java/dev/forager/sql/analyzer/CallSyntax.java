package dev.forager.sql.analyzer;

import dev.forager.sql.syntax.HiveSyntax;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.antlr.runtime.CommonToken;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** Function calls in Hive's syntax tree. */
public final class CallSyntax {
  private CallSyntax() {}

  /** The names of all functions that a statement calls. */
  public static Set<String> namesIn(ASTNode statement) {
    return HiveSyntax.descendants(statement).stream()
        .flatMap(node -> name(node).stream())
        .collect(Collectors.toUnmodifiableSet());
  }

  /** Empty for anything but a call by name; casts and some operators are calls by keyword. */
  static Optional<String> name(ASTNode node) {
    boolean call =
        node.getType() == HiveParser.TOK_FUNCTION || node.getType() == HiveParser.TOK_FUNCTIONSTAR;
    return call && node.getChild(0).getType() == HiveParser.Identifier
        ? Optional.of(HiveSyntax.identifier(HiveSyntax.child(node, 0)))
        : Optional.empty();
  }

  static boolean is(ASTNode node, String function) {
    return name(node).filter(function::equals).isPresent();
  }

  static List<ASTNode> arguments(ASTNode call) {
    return HiveSyntax.children(call).subList(1, call.getChildCount());
  }

  /** {@code count(*)}, or {@code count(1)} as many people write it. */
  static boolean countsRows(ASTNode node) {
    return is(node, "count")
        && (node.getType() == HiveParser.TOK_FUNCTIONSTAR
            ? node.getChildCount() == 1
            : node.getChildCount() == 2 && node.getChild(1).getType() == HiveParser.Number);
  }

  static ASTNode star() {
    return new ASTNode(new CommonToken(HiveParser.TOK_ALLCOLREF, "TOK_ALLCOLREF"));
  }

  static boolean isStar(ASTNode node) {
    return node.getType() == HiveParser.TOK_ALLCOLREF || node.getType() == HiveParser.TOK_SETCOLREF;
  }
}
