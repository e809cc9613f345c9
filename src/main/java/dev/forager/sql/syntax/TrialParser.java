package dev.forager.sql.syntax;

import java.util.BitSet;
import java.util.List;
import org.antlr.runtime.CommonToken;
import org.antlr.runtime.CommonTokenStream;
import org.antlr.runtime.RecognitionException;
import org.antlr.runtime.RecognizerSharedState;
import org.antlr.runtime.Token;
import org.antlr.runtime.TokenSource;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.apache.hadoop.hive.ql.parse.ParseDriver;

/**
 * Tells how far Hive's parser gets. The place in its own message will not do, since after looking
 * ahead in vain it blames the token from which it looked.
 */
final class TrialParser extends CommonTokenStream {
  /** The reach of a statement that was read without a fault. */
  static final int ALL = Integer.MAX_VALUE;

  private final RecognizerSharedState state = new RecognizerSharedState();
  private int furthest;

  private TrialParser(TokenSource source) {
    super(source);
  }

  /** The last token that the parser looks at before it fails, if {@code names} are no keywords. */
  static int reach(List<CommonToken> tokens, BitSet names) {
    TrialParser trial = new TrialParser(new Retyped(tokens, names));
    HiveParser parser = new HiveParser(trial, trial.state);
    parser.setTreeAdaptor(ParseDriver.adaptor);
    try {
      parser.statement();
      return trial.state.syntaxErrors == 0 ? ALL : trial.furthest;
    } catch (RecognitionException | RuntimeException | StackOverflowError e) {
      return trial.furthest;
    }
  }

  @Override
  public Token LT(int offset) {
    Token token = super.LT(offset);
    if (offset > 0 && state.syntaxErrors == 0) {
      furthest = Math.max(furthest, token.getTokenIndex());
    }
    return token;
  }

  private static final class Retyped implements TokenSource {
    private final List<CommonToken> originals;
    private final BitSet names;
    private int next;

    Retyped(List<CommonToken> originals, BitSet names) {
      this.originals = originals;
      this.names = names;
    }

    @Override
    public Token nextToken() {
      if (next == originals.size()) {
        return new CommonToken(Token.EOF, "<EOF>");
      }
      CommonToken copy = new CommonToken(originals.get(next));
      if (names.get(next)) {
        copy.setType(HiveParser.Identifier);
      }
      next++;
      return copy;
    }

    @Override
    public String getSourceName() {
      return "statement";
    }
  }
}
