package dev.forager.ddl;

import static dev.forager.sql.HiveSyntax.child;
import static dev.forager.sql.HiveSyntax.children;

import dev.forager.error.Position;
import dev.forager.error.UsageException;
import dev.forager.sql.HiveSyntax;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.jspecify.annotations.Nullable;

/** A {@code PARTITION (...)} clause, not yet held against a table. It is empty if there is none. */
public record PartitionSpec(List<Term> terms) {
  /**
   * One key.
   *
   * @param operator {@code =}, or in {@code DROP PARTITION} any comparison
   * @param value null where only the key is named
   * @param number whether the value is a number without quotes, which it spells as written
   */
  public record Term(
      String key, String operator, @Nullable String value, boolean number, Position position) {}

  private static final Set<Integer> NUMBERS =
      Set.of(HiveParser.Number, HiveParser.IntegralLiteral, HiveParser.NumberLiteral);

  /** Reads a {@code TOK_PARTSPEC} node. */
  public static PartitionSpec of(ASTNode clause) {
    return new PartitionSpec(children(clause).stream().map(PartitionSpec::term).toList());
  }

  /** Reads the clause among the children of a node, such as an INSERT's {@code TOK_TAB}. */
  public static PartitionSpec in(ASTNode parent) {
    return HiveSyntax.find(parent, HiveParser.TOK_PARTSPEC)
        .map(PartitionSpec::of)
        .orElseGet(() -> new PartitionSpec(List.of()));
  }

  boolean isEmpty() {
    return terms.isEmpty();
  }

  /** This clause, if each of its keys has a value. */
  PartitionSpec fixed() {
    for (Term term : terms) {
      if (term.value() == null) {
        throw new UsageException(
            term.position(),
            "Cannot leave " + term.key() + " without a value: only INSERT takes it from the rows.");
      }
    }
    return this;
  }

  private static Term term(ASTNode node) {
    int size = node.getChildCount();
    String operator = size == 3 ? child(node, 1).getText() : "=";
    if (!List.of("=", "==", "!=", "<>", "<", "<=", ">", ">=").contains(operator)) {
      throw HiveSyntax.unsupported(node, operator.toUpperCase(Locale.ROOT) + " in PARTITION (...)");
    }
    return new Term(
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
