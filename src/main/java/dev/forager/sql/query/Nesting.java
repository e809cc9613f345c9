package dev.forager.sql.query;

import dev.forager.error.UsageException;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/**
 * Keeps a query shallow enough for the code that walks, compiles and serializes it by recursion.
 */
public final class Nesting {
  private static final int MAX_DEPTH = 200;

  private Nesting() {}

  static void check(ASTNode query) {
    List<ASTNode> level = List.of(query);
    for (int depth = 0; !level.isEmpty(); depth++) {
      if (depth > MAX_DEPTH) {
        throw new UsageException(
            HiveSyntax.position(level.get(0)),
            "This query chains or nests more than " + MAX_DEPTH + " steps. Split it.");
      }
      level = level.stream().flatMap(node -> operands(node).stream()).toList();
    }
  }

  /** The node's children, with a chain of {@code AND} or of {@code OR} as one flat list. */
  public static List<ASTNode> operands(ASTNode node) {
    if (node.getType() != HiveParser.KW_AND && node.getType() != HiveParser.KW_OR) {
      return HiveSyntax.children(node);
    }
    List<ASTNode> operands = new ArrayList<>();
    Deque<ASTNode> pending = new ArrayDeque<>(List.of(node));
    while (!pending.isEmpty()) {
      ASTNode next = pending.pop();
      if (next.getType() == node.getType()) {
        for (int i = next.getChildCount() - 1; i >= 0; i--) {
          pending.push(HiveSyntax.child(next, i));
        }
      } else {
        operands.add(next);
      }
    }
    return operands;
  }
}
