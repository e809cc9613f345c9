package dev.forager.sql.syntax;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.antlr.runtime.CommonToken;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** What scripts may say, and the parser of Hive 4.0 refuses or leaves out of its tree. */
final class GrammarGaps {
  static final String WRITTEN_NULL_ORDER = "nulls";

  private static final Pattern BARE_SETS = Pattern.compile("(?i)\\bby\\s+grouping\\s+sets\\b");

  private GrammarGaps() {}

  /** The parser reads {@code LEFT ANTI JOIN} as a semi join. The token keeps its text. */
  static void takeAntiAsSemi(List<CommonToken> tokens) {
    for (int i = 1; i + 1 < tokens.size(); i++) {
      if (tokens.get(i - 1).getType() == HiveParser.KW_LEFT
          && tokens.get(i + 1).getType() == HiveParser.KW_JOIN
          && tokens.get(i).getText().equalsIgnoreCase("anti")) {
        tokens.get(i).setType(HiveParser.KW_SEMI);
      }
    }
  }

  private static boolean isAnti(CommonToken token) {
    return token.getType() == HiveParser.KW_SEMI && token.getText().equalsIgnoreCase("anti");
  }

  static String withSemiJoins(String text, List<CommonToken> tokens) {
    StringBuilder changed = new StringBuilder(text);
    tokens.stream()
        .filter(GrammarGaps::isAnti)
        .forEach(token -> changed.replace(token.getStartIndex(), token.getStopIndex() + 1, "semi"));
    return changed.toString();
  }

  /** The joins are told apart by the order in which their right sides begin. */
  static void restoreAntiJoins(ASTNode tree, List<CommonToken> tokens) {
    List<CommonToken> written =
        IntStream.range(1, tokens.size() - 1)
            .filter(i ->
                tokens.get(i).getType() == HiveParser.KW_SEMI
                    && tokens.get(i + 1).getType() == HiveParser.KW_JOIN)
            .mapToObj(tokens::get)
            .toList();
    if (written.stream().noneMatch(GrammarGaps::isAnti)) {
      return;
    }
    List<ASTNode> joins =
        HiveSyntax.descendants(tree).stream()
            .filter(node -> node.getType() == HiveParser.TOK_LEFTSEMIJOIN)
            .sorted(Comparator.comparingInt(join -> HiveSyntax.child(join, 1).getTokenStartIndex()))
            .toList();
    for (int i = 0; i < joins.size(); i++) {
      if (isAnti(written.get(i))) {
        joins.get(i).token =
            new CommonToken(HiveParser.TOK_LEFTANTISEMIJOIN, "TOK_LEFTANTISEMIJOIN");
      }
    }
  }

  /** The parser gives every key of an order a place for NULL, also where the script names none. */
  static void markWrittenNullOrders(ASTNode tree, List<CommonToken> tokens) {
    Set<Integer> ends =
        IntStream.range(1, tokens.size())
            .filter(i -> tokens.get(i - 1).getType() == HiveParser.KW_NULLS)
            .mapToObj(tokens::get)
            .filter(token ->
                token.getType() == HiveParser.KW_FIRST || token.getType() == HiveParser.KW_LAST)
            .map(CommonToken::getTokenIndex)
            .collect(Collectors.toSet());
    for (ASTNode node : ends.isEmpty() ? List.<ASTNode>of() : HiveSyntax.descendants(tree)) {
      boolean isPlace =
          node.getType() == HiveParser.TOK_NULLS_FIRST
              || node.getType() == HiveParser.TOK_NULLS_LAST;
      if (isPlace && ends.contains(node.getParent().getTokenStopIndex())) {
        node.token = new CommonToken(node.getType(), WRITTEN_NULL_ORDER);
      }
    }
  }

  /** Lists the keys after {@code GROUP BY}, where {@code GROUPING SETS} follows at once. */
  static String withGroupingKeys(String text) {
    if (!BARE_SETS.matcher(text).find()) {
      return text;
    }
    List<CommonToken> tokens = StatementParser.tokens(text);
    StringBuilder changed = new StringBuilder(text);
    for (int i = tokens.size() - 4; i >= 0; i--) {
      if (tokens.get(i).getType() == HiveParser.KW_BY
          && tokens.get(i + 1).getType() == HiveParser.KW_GROUPING
          && tokens.get(i + 2).getType() == HiveParser.KW_SETS) {
        changed.insert(
            tokens.get(i + 1).getStartIndex(),
            String.join(", ", keys(tokens.subList(i + 4, tokens.size()))) + " ");
      }
    }
    return changed.toString();
  }

  /** The members of the sets with which the tokens begin, each once. */
  private static Collection<String> keys(List<CommonToken> tokens) {
    Set<String> keys = new LinkedHashSet<>();
    StringJoiner key = new StringJoiner(" ");
    int depth = 0;
    boolean inSet = false;
    for (CommonToken token : tokens) {
      int type = token.getType();
      if (type == HiveParser.LPAREN && !inSet && key.length() == 0) {
        inSet = true;
      } else if (depth > 0 || (type != HiveParser.COMMA && type != HiveParser.RPAREN)) {
        depth += type == HiveParser.LPAREN ? 1 : type == HiveParser.RPAREN ? -1 : 0;
        key.add(token.getText());
      } else {
        keys.add(key.toString());
        key = new StringJoiner(" ");
        if (type == HiveParser.RPAREN && !inSet) {
          break;
        }
        inSet &= type != HiveParser.RPAREN;
      }
    }
    keys.remove("");
    return keys;
  }
}
