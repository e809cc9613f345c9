package dev.forager.sql.ddl;

import static dev.forager.sql.syntax.HiveSyntax.child;
import static dev.forager.sql.syntax.HiveSyntax.children;

import dev.forager.error.UsageException;
import dev.forager.plan.ddl.PartitionSpec;
import dev.forager.plan.ddl.PartitionSpec.KeyTerm;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** Reads {@code PARTITION (...)} clauses. */
public final class PartitionClause {
  private static final Set<Integer> NUMBERS =
      Set.of(HiveParser.Number, HiveParser.IntegralLiteral, HiveParser.NumberLiteral);

  private PartitionClause() {}

  /** Reads a {@code TOK_PARTSPEC} node. */
  public static PartitionSpec of(ASTNode clause) {
    return new PartitionSpec(children(clause).stream().map(PartitionClause::term).toList());
  }

  /** Reads the clause among the children of a node, such as an INSERT's {@code TOK_TAB}. */
  public static PartitionSpec in(ASTNode parent) {
    return HiveSyntax.find(parent, HiveParser.TOK_PARTSPEC)
        .map(PartitionClause::of)
        .orElseGet(() -> new PartitionSpec(List.of()));
  }

  private static KeyTerm term(ASTNode node) {
    int size = node.getChildCount();
    String operator = size == 3 ? child(node, 1).getText() : "=";
    if (!List.of("=", "==", "!=", "<>", "<", "<=", ">", ">=").contains(operator)) {
      throw HiveSyntax.unsupported(node, operator.toUpperCase(Locale.ROOT) + " in PARTITION (...)");
    }
    return new KeyTerm(
        HiveSyntax.identifier(child(node, 0)),
        operator,
        size == 1 ? null : value(child(node, size - 1)),
        size > 1 && NUMBERS.contains(child(node, size - 1).getType()),
        HiveSyntax.position(node));
  }

  private static String value(ASTNode constant) {
    String text = constant.getText();
    String value =
        switch (constant.getType()) {
          case HiveParser.StringLiteral -> HiveSyntax.literal(constant);
          case HiveParser.TOK_STRINGLITERALSEQUENCE ->
              children(constant).stream().map(HiveSyntax::literal).collect(Collectors.joining());
          case HiveParser.TOK_DATELITERAL, HiveParser.TOK_TIMESTAMPLITERAL ->
              text.substring(1, text.length() - 1);
          case HiveParser.KW_TRUE, HiveParser.KW_FALSE -> text.toLowerCase(Locale.ROOT);
          case HiveParser.Number, HiveParser.IntegralLiteral, HiveParser.NumberLiteral ->
              text.replaceFirst("(?i)(BD|[LSYD])$", "");
          default -> "";
        };
    if (value.isEmpty()) {
      throw new UsageException(
          HiveSyntax.position(constant),
          "Cannot use this as a partition's value: it must be a number or a string that is not"
              + " empty. An INSERT can compute the value in its SELECT.");
    }
    return value;
  }
}
