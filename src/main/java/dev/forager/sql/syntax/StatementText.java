package dev.forager.sql.syntax;

import static dev.forager.sql.syntax.HiveSyntax.child;

import java.util.NavigableMap;
import java.util.TreeMap;
import org.antlr.runtime.CommonToken;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.jspecify.annotations.Nullable;

/** A statement's text, from which the words of its tree's nodes can be taken or replaced. */
public final class StatementText {
  private record Replacement(int end, String text) {}

  private final String text;
  private final NavigableMap<Integer, CommonToken> tokens = new TreeMap<>();
  private final NavigableMap<Integer, Replacement> replacements = new TreeMap<>();

  public StatementText(String text) {
    this.text = text;
    StatementParser.tokens(text).forEach(token -> tokens.put(token.getTokenIndex(), token));
  }

  /** With backticks around each reserved word that stands as a name, so that Hive can read it. */
  public static String forHive(String statement) {
    return StatementParser.withNamesQuoted(statement);
  }

  /** Any name as an identifier. */
  public static String quoted(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  /** The words from the node's first to the statement's last. */
  public String from(ASTNode node) {
    return text.substring(start(node));
  }

  /**
   * The words of {@code whole} after its part {@code first}, up to its part {@code last} if any.
   */
  public String between(ASTNode first, @Nullable ASTNode last, ASTNode whole) {
    return text.substring(end(first), last == null ? end(whole) : start(last));
  }

  public void replace(ASTNode node, String words) {
    replacements.put(start(node), new Replacement(end(node), words));
  }

  /** Replaces the star of a call such as {@code struct(*)}. */
  public void replaceStar(ASTNode call, String words) {
    int star =
        tokens.tailMap(child(call, 0).getTokenStopIndex(), false).values().stream()
            .filter(token -> token.getType() == HiveParser.STAR)
            .findFirst()
            .orElseThrow()
            .getStartIndex();
    replacements.put(star, new Replacement(star + 1, words));
  }

  /** The text after the replacements. */
  public String edited() {
    StringBuilder edited = new StringBuilder(text);
    replacements
        .descendingMap()
        .forEach((start, each) -> edited.replace(start, each.end, each.text));
    return edited.toString();
  }

  private int start(ASTNode node) {
    return tokens.ceilingEntry(node.getTokenStartIndex()).getValue().getStartIndex();
  }

  private int end(ASTNode node) {
    return tokens.floorEntry(node.getTokenStopIndex()).getValue().getStopIndex() + 1;
  }
}
