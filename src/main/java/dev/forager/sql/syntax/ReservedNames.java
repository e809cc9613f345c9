package dev.forager.sql.syntax;

import static org.apache.hadoop.hive.ql.parse.HiveParser.COLON;
import static org.apache.hadoop.hive.ql.parse.HiveParser.COMMA;
import static org.apache.hadoop.hive.ql.parse.HiveParser.GREATERTHAN;
import static org.apache.hadoop.hive.ql.parse.HiveParser.KW_ARRAY;
import static org.apache.hadoop.hive.ql.parse.HiveParser.KW_AS;
import static org.apache.hadoop.hive.ql.parse.HiveParser.KW_CASE;
import static org.apache.hadoop.hive.ql.parse.HiveParser.KW_CAST;
import static org.apache.hadoop.hive.ql.parse.HiveParser.KW_DATE;
import static org.apache.hadoop.hive.ql.parse.HiveParser.KW_DISTINCT;
import static org.apache.hadoop.hive.ql.parse.HiveParser.KW_FROM;
import static org.apache.hadoop.hive.ql.parse.HiveParser.KW_MAP;
import static org.apache.hadoop.hive.ql.parse.HiveParser.KW_NOT;
import static org.apache.hadoop.hive.ql.parse.HiveParser.KW_OVER;
import static org.apache.hadoop.hive.ql.parse.HiveParser.KW_RANGE;
import static org.apache.hadoop.hive.ql.parse.HiveParser.KW_SELECT;
import static org.apache.hadoop.hive.ql.parse.HiveParser.KW_STRING;
import static org.apache.hadoop.hive.ql.parse.HiveParser.KW_STRUCT;
import static org.apache.hadoop.hive.ql.parse.HiveParser.KW_TIME;
import static org.apache.hadoop.hive.ql.parse.HiveParser.KW_TIMESTAMP;
import static org.apache.hadoop.hive.ql.parse.HiveParser.KW_USER;
import static org.apache.hadoop.hive.ql.parse.HiveParser.KW_WITH;
import static org.apache.hadoop.hive.ql.parse.HiveParser.KW_ZONE;
import static org.apache.hadoop.hive.ql.parse.HiveParser.LESSTHAN;
import static org.apache.hadoop.hive.ql.parse.HiveParser.LPAREN;
import static org.apache.hadoop.hive.ql.parse.HiveParser.RPAREN;
import static org.apache.hadoop.hive.ql.parse.HiveParser.StringLiteral;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.antlr.runtime.CommonToken;
import org.antlr.runtime.Token;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.ParseException;

/**
 * Finds where {@code date}, {@code time}, {@code timestamp}, {@code user} and {@code range} stand
 * as names. Hive 4 reserves them, but scripts from before it use them for columns.
 */
final class ReservedNames {
  private enum Bracket {
    QUERY,
    CAST,
    WINDOW,
    TYPE_ARGUMENTS,
    LIST
  }

  private final List<CommonToken> tokens;

  private ReservedNames(List<CommonToken> tokens) {
    this.tokens = tokens;
  }

  static List<CommonToken> find(List<CommonToken> tokens) {
    return new ReservedNames(tokens).find();
  }

  /** Any other reserved word, if it stands at this place and looks meant as a name. */
  static Optional<String> inPlaceOfName(List<CommonToken> tokens, int line, int offset) {
    ReservedNames all = new ReservedNames(tokens);
    return IntStream.range(0, tokens.size())
        .filter(i -> tokens.get(i).getLine() == line)
        .filter(i -> tokens.get(i).getCharPositionInLine() == offset)
        // Hive blames the comma when it cannot read the item after it.
        .map(i -> all.is(i, COMMA) && i + 1 < tokens.size() ? i + 1 : i)
        .filter(i -> all.is(i - 1, COMMA, LPAREN, KW_SELECT) && !all.is(i + 1, LPAREN))
        // In a query, FROM after a comma means that the comma is one too many.
        .filter(i -> !all.is(i, KW_FROM) || all.is(i + 1, KW_STRING))
        .mapToObj(i -> tokens.get(i).getText())
        .filter(word -> word.matches("[A-Za-z_]+") && isReserved(word))
        .findFirst();
  }

  /** Hive's grammar lists only the words that are not reserved, so the parser is asked. */
  private static boolean isReserved(String word) {
    try {
      new ParseDriver().parse("USE " + word);
      return false;
    } catch (ParseException e) {
      return true;
    }
  }

  private List<CommonToken> find() {
    List<CommonToken> names = new ArrayList<>();
    Deque<Bracket> open = new ArrayDeque<>(List.of(Bracket.QUERY));
    for (int i = 0; i < tokens.size(); i++) {
      Bracket inside = open.getFirst();
      if (is(i, LPAREN)) {
        open.push(bracketAt(i));
      } else if (is(i, LESSTHAN) && is(i - 1, KW_ARRAY, KW_MAP, KW_STRUCT)) {
        open.push(Bracket.TYPE_ARGUMENTS);
      } else if (is(i, inside == Bracket.TYPE_ARGUMENTS ? GREATERTHAN : RPAREN)) {
        if (open.size() > 1) {
          open.pop();
        }
      } else if (isName(i, inside)) {
        names.add(tokens.get(i));
      }
    }
    return names;
  }

  private Bracket bracketAt(int i) {
    if (is(i - 1, KW_CAST)) {
      return Bracket.CAST;
    }
    if (is(i - 1, KW_OVER)) {
      return Bracket.WINDOW;
    }
    return is(i + 1, KW_SELECT, KW_FROM, KW_WITH) ? Bracket.QUERY : Bracket.LIST;
  }

  private boolean isName(int i, Bracket inside) {
    return switch (typeAt(i)) {
      case KW_USER -> true;
      case KW_TIME -> !is(i + 1, KW_ZONE);
      case KW_RANGE -> inside != Bracket.WINDOW;
      case KW_DATE, KW_TIMESTAMP -> !is(i + 1, StringLiteral, LPAREN) && !isType(i, inside);
      default -> false;
    };
  }

  private boolean isType(int i, Bracket inside) {
    return switch (inside) {
      case TYPE_ARGUMENTS -> !is(i + 1, COLON);
      case CAST -> is(i - 1, KW_AS);
      case LIST -> is(i - 2, LPAREN, COMMA) && isColumnName(i - 1);
      case QUERY, WINDOW -> false;
    };
  }

  private boolean isColumnName(int i) {
    return !is(i, KW_NOT, KW_CASE, KW_DISTINCT)
        && tokens.get(i).getText().codePoints().anyMatch(Character::isLetterOrDigit);
  }

  private boolean is(int i, int... types) {
    for (int type : types) {
      if (typeAt(i) == type) {
        return true;
      }
    }
    return false;
  }

  private int typeAt(int i) {
    return i >= 0 && i < tokens.size() ? tokens.get(i).getType() : Token.EOF;
  }
}
