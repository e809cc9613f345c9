package dev.forager.sql.syntax;

import com.google.common.collect.Lists;
import dev.forager.error.Position;
import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.sql.syntax.ScriptSplitter.Piece;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.runtime.CommonToken;
import org.antlr.runtime.Token;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.GenericHiveLexer;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.ParseException;

/** Runs Hive's parser on one statement, and moves its positions to where the script has them. */
final class StatementParser {
  /** Hive's parser recurses about twenty frames deep for each level. */
  private static final int MAX_NESTING = 64;

  private static final Pattern HIVE_ERROR = Pattern.compile("line (\\d+):(-?\\d+) (.*)");

  private final Position start;
  private final List<CommonToken> quoted;

  private StatementParser(Position start, List<CommonToken> quoted) {
    this.start = start;
    this.quoted = quoted;
  }

  static ASTNode parse(String text, Position start) {
    StatementParser asWritten = new StatementParser(start, List.of());
    List<CommonToken> tokens = tokens(text);
    checkNothingDropped(new Piece(text, start), tokens);
    asWritten.checkNesting(tokens);
    try {
      return asWritten.run(text, tokens);
    } catch (UsageException refused) {
      // Only what Hive refuses gets a second reading, so nothing that it accepts changes meaning.
      List<CommonToken> names = ReservedNames.find(tokens);
      if (names.isEmpty()) {
        throw refused;
      }
      return new StatementParser(start, names).run(text, tokens);
    }
  }

  /** The statement as Hive itself can read it. */
  static String withNamesQuoted(String text) {
    return withBackticks(text, ReservedNames.find(tokens(text)));
  }

  /** With backticks for double quotes, which in standard SQL hold a name. */
  static String withDoubleQuotesAsNames(String text) {
    StringBuilder converted = new StringBuilder(text);
    for (CommonToken token : Lists.reverse(tokens(text))) {
      String written = token.getText();
      if (token.getType() == HiveParser.StringLiteral && written.matches("(?s)\".*\"")) {
        String name =
            written.substring(1, written.length() - 1).replaceAll("(?s)\"(\")|\\\\(.)", "$1$2");
        converted.replace(
            token.getStartIndex(), token.getStopIndex() + 1, StatementText.quoted(name));
      }
    }
    return converted.toString();
  }

  private static String withBackticks(String text, List<CommonToken> names) {
    StringBuilder quoted = new StringBuilder(text);
    for (CommonToken name : Lists.reverse(names)) {
      quoted.insert(name.getStopIndex() + 1, '`').insert(name.getStartIndex(), '`');
    }
    return quoted.toString();
  }

  /** Those that the parser sees, each with the index by which a tree's nodes refer to it. */
  static List<CommonToken> tokens(String text) {
    GenericHiveLexer lexer = GenericHiveLexer.of(text, null);
    List<CommonToken> tokens = new ArrayList<>();
    int index = 0;
    for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
      token.setTokenIndex(index++);
      if (token.getChannel() == Token.DEFAULT_CHANNEL) {
        tokens.add((CommonToken) token);
      }
    }
    GrammarGaps.takeAntiAsSemi(tokens);
    return tokens;
  }

  /** Hive's lexer passes over a character that starts no token, such as # or a curly quote. */
  private static void checkNothingDropped(Piece piece, List<CommonToken> tokens) {
    BitSet read = new BitSet();
    tokens.forEach(token -> read.set(token.getStartIndex(), token.getStopIndex() + 1));
    for (int at = read.nextClearBit(0);
        at < piece.text().length();
        at = read.nextClearBit(at + 1)) {
      char character = piece.text().charAt(at);
      if (!Character.isWhitespace(character) && !Character.isSpaceChar(character)) {
        throw StrayCharacters.refusal(piece, at);
      }
    }
  }

  private void checkNesting(List<CommonToken> tokens) {
    int depth = 0;
    for (CommonToken token : tokens) {
      switch (token.getType()) {
        case HiveParser.LPAREN, HiveParser.LSQUARE -> depth++;
        case HiveParser.RPAREN, HiveParser.RSQUARE -> depth--;
        default -> {}
      }
      if (depth > MAX_NESTING) {
        throw tooDeep(inScript(token.getLine(), token.getCharPositionInLine()));
      }
    }
  }

  private ASTNode run(String text, List<CommonToken> tokens) {
    ASTNode root;
    try {
      root =
          new ParseDriver()
              .parse(withBackticks(GrammarGaps.withSemiJoins(text, tokens), quoted))
              .getTree();
    } catch (ParseException e) {
      throw describe(e);
    } catch (StackOverflowError e) {
      throw tooDeep(start);
    }
    ASTNode tree = root.isNil() ? HiveSyntax.child(root, 0) : root;
    tree.setParent(null);
    GrammarGaps.restoreAntiJoins(tree, tokens);
    GrammarGaps.markWrittenNullOrders(tree, tokens);
    // Several nodes can share a token, which must move only once.
    HiveSyntax.descendants(tree).stream()
        .map(ASTNode::getToken)
        .filter(token -> token != null && token.getLine() > 0)
        .distinct()
        .toList()
        .forEach(this::move);
    if (tree.getToken().getLine() == 0) {
      tree.token = new CommonToken(tree.getType(), tree.getText());
      tree.token.setLine(start.line());
      tree.token.setCharPositionInLine(start.column() - 1);
    }
    return tree;
  }

  private void move(Token token) {
    Position position = inScript(token.getLine(), token.getCharPositionInLine());
    token.setLine(position.line());
    token.setCharPositionInLine(position.column() - 1);
  }

  private Position inScript(int line, int offset) {
    int original = Math.max(offset, 0);
    for (CommonToken name : quoted) {
      if (name.getLine() == line && name.getCharPositionInLine() < original) {
        original -= 2;
      }
    }
    return new Position(start.line() + line - 1, original + (line == 1 ? start.column() : 1));
  }

  private UsageException describe(ParseException failure) {
    String message = String.valueOf(failure.getMessage());
    Matcher first = HIVE_ERROR.matcher(message);
    if (!first.find() || Integer.parseInt(first.group(1)) == 0) {
      return new UsageException(start, cannotRead(message));
    }
    int line = Integer.parseInt(first.group(1));
    int offset = Integer.parseInt(first.group(2));
    return new UsageException(inScript(line, offset), cannotRead(first.group(3)));
  }

  private static String cannotRead(String cause) {
    return "Cannot read this as HiveQL: "
        + Printable.of(cause.replaceAll("( ?'<EOF>')+", " the statement's end"))
        + ".";
  }

  private static UsageException tooDeep(Position position) {
    return new UsageException(
        position,
        "This statement nests more than " + MAX_NESTING + " levels deep. Split it into steps.");
  }
}
