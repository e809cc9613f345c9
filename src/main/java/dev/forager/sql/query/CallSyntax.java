package dev.forager.sql.query;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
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
  public static Optional<String> name(ASTNode node) {
    boolean call =
        node.getType() == HiveParser.TOK_FUNCTION
            || node.getType() == HiveParser.TOK_FUNCTIONSTAR
            || node.getType() == HiveParser.TOK_FUNCTIONDI;
    return call && node.getChild(0).getType() == HiveParser.Identifier
        ? Optional.of(HiveSyntax.identifier(HiveSyntax.child(node, 0)))
        : Optional.empty();
  }

  public static boolean is(ASTNode node, String function) {
    return name(node).filter(function::equals).isPresent();
  }

  public static List<ASTNode> arguments(ASTNode call) {
    return HiveSyntax.children(call).stream()
        .skip(1)
        .filter(part ->
            part.getType() != HiveParser.TOK_WINDOWSPEC
                && part.getType() != HiveParser.TOK_WITHIN_GROUP)
        .toList();
  }

  public static boolean hasWindow(ASTNode node) {
    return name(node).isPresent() && HiveSyntax.find(node, HiveParser.TOK_WINDOWSPEC).isPresent();
  }

  public static boolean isSubquery(ASTNode node) {
    return node.getType() == HiveParser.TOK_SUBQUERY_EXPR;
  }

  /** Whether it is {@code a.b}, which is a table's column or a struct's field. */
  public static boolean isQualified(ASTNode node) {
    return node.getType() == HiveParser.DOT
        && node.getChild(0).getType() == HiveParser.TOK_TABLE_OR_COL;
  }

  /** The values of {@code (a, b)}, or else the node itself. */
  public static List<ASTNode> members(ASTNode node) {
    boolean isList = is(node, "struct") && HiveSyntax.child(node, 0).getToken().getLine() == 0;
    return isList ? arguments(node) : List.of(node);
  }

  public static List<ASTNode> conjuncts(ASTNode condition) {
    return condition.getType() == HiveParser.KW_AND
        ? Nesting.operands(condition)
        : List.of(condition);
  }

  /** The value of a bare whole number, which may stand for an item of the {@code SELECT}. */
  public static OptionalInt position(ASTNode node) {
    Integer number = node.getType() == HiveParser.Number ? Ints.tryParse(node.getText()) : null;
    return number == null ? OptionalInt.empty() : OptionalInt.of(number);
  }

  /**
   * The nodes of a kind that lie within no other such, nor within a query, in the script's order.
   */
  public static List<ASTNode> outermost(List<ASTNode> expressions, Predicate<ASTNode> kind) {
    List<ASTNode> found = new ArrayList<>();
    Deque<ASTNode> open = new ArrayDeque<>(expressions);
    while (!open.isEmpty()) {
      ASTNode next = open.pop();
      if (kind.test(next)) {
        found.add(next);
      } else if (next.getType() != HiveParser.TOK_QUERY) {
        Lists.reverse(HiveSyntax.children(next)).forEach(open::push);
      }
    }
    return found;
  }

  public static ASTNode star() {
    return new ASTNode(new CommonToken(HiveParser.TOK_ALLCOLREF, "TOK_ALLCOLREF"));
  }

  public static boolean isStar(ASTNode node) {
    return node.getType() == HiveParser.TOK_ALLCOLREF || node.getType() == HiveParser.TOK_SETCOLREF;
  }
}
