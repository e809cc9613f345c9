package dev.forager.sql.syntax;

import static org.apache.hadoop.hive.ql.parse.HiveParser.DOT;
import static org.apache.hadoop.hive.ql.parse.HiveParser.GREATERTHAN;
import static org.apache.hadoop.hive.ql.parse.HiveParser.KW_ALTER;
import static org.apache.hadoop.hive.ql.parse.HiveParser.KW_FROM;
import static org.apache.hadoop.hive.ql.parse.HiveParser.LPAREN;

import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;
import org.antlr.runtime.CommonToken;
import org.antlr.runtime.Token;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/**
 * Finds where a statement that Hive refuses has keywords as names. Hive's grammar is the judge:
 * words near the place where it gave up are tried as names, and the reading that gets furthest is
 * followed.
 */
final class ReservedNames {
  /** How many tokens before its failure the parser may have taken a name for a keyword. */
  private static final int REACH = 6;

  /** Readings that may be followed in vain, so that a plain mistake is reported soon. */
  private static final int DETOURS = 8;

  /**
   * These words join the parts of a statement. As an alias without AS, one would hide that the rest
   * of its clause is missing, as in {@code FROM t WHERE}.
   */
  private static final Set<String> JOINING =
      words(
          "all and anti as between by case cross distinct div else except exists false for from"
              + " full group having in inner insert intersect into is join lateral left like minus"
              + " not null on or order outer over partition qualify regexp right rlike select"
              + " tablesample then true union using when where window with");

  private static final Set<String> BEFORE_TABLE = words(". exists into table view");

  private static final Set<String> BEFORE_NAME =
      words(
          "after all and as between by case change column database describe distinct else exists"
              + " extended formatted from having in into join like not on or over partitions"
              + " qualify regexp rlike schema select table then to use view when where window with");

  /** The tokens that are taken as names, and the token at which the parser then gives up. */
  private record Reading(BitSet names, int reach) {}

  private final List<CommonToken> tokens;

  private ReservedNames(List<CommonToken> tokens) {
    this.tokens = tokens;
  }

  /** If no reading fits, those of the one that shows the statement's real fault. */
  static List<CommonToken> find(List<CommonToken> tokens) {
    return new ReservedNames(tokens).search().stream().mapToObj(tokens::get).toList();
  }

  private BitSet search() {
    Queue<Reading> open =
        new PriorityQueue<>(
            Comparator.comparingInt(Reading::reach)
                .reversed()
                .thenComparingInt(reading -> reading.names.cardinality()));
    Set<BitSet> tried = new HashSet<>();
    Reading best = read(new BitSet());
    if (best.reach == TrialParser.ALL) {
      return best.names;
    }
    open.add(best);
    int furthest = -1;
    for (int detours = 0; !open.isEmpty() && detours < DETOURS; ) {
      Reading reading = open.remove();
      detours = reading.reach > furthest ? 0 : detours + 1;
      furthest = Math.max(furthest, reading.reach);
      int last = Math.min(reading.reach, tokens.size() - 1);
      for (int i = last; i >= Math.max(1, last - REACH); i--) {
        BitSet names = mayBeName(i, reading.names) ? withName(i, reading.names) : null;
        if (names == null || !tried.add(names)) {
          continue;
        }
        Reading next = read(names);
        if (next.reach == TrialParser.ALL) {
          return names;
        }
        // A word that is no name may still take the parser a token or two further.
        if (next.reach > Math.max(best.reach, i + 2)) {
          best = next;
        }
        if (next.reach >= reading.reach) {
          open.add(next);
        }
      }
    }
    return best.names;
  }

  private Reading read(BitSet names) {
    return new Reading(names, TrialParser.reach(tokens, names));
  }

  private boolean mayBeName(int i, BitSet names) {
    if (names.get(i) || typeAt(i) == HiveParser.Identifier || !text(i).matches("[a-z]\\w*")) {
      return false;
    }
    if (!JOINING.contains(text(i))) {
      return true;
    }
    if (typeAt(i + 1) == LPAREN) {
      return BEFORE_TABLE.contains(text(i - 1));
    }
    // In "SELECT a, FROM t" the comma is one too many.
    if (typeAt(i) == KW_FROM && typeAt(i + 1) == HiveParser.Identifier && typeAt(i - 1) != DOT) {
      return isChanged(i);
    }
    return isChanged(i)
        || followsSymbol(i)
        || (BEFORE_NAME.contains(text(i - 1)) && !names.get(i - 1));
  }

  /** Whether it is the old or the new name in {@code CHANGE COLUMN}. */
  private boolean isChanged(int i) {
    return typeAt(0) == KW_ALTER
        && Stream.of(i - 1, i - 2).anyMatch(at -> text(at).matches("change|column"));
  }

  private boolean followsSymbol(int i) {
    return text(i - 1).matches("[^\\w'\"`)\\]]+");
  }

  /** A long statement may repeat a name often, and each try reads all of it. */
  private BitSet withName(int i, BitSet names) {
    BitSet more = (BitSet) names.clone();
    more.set(i);
    // In other places the same three tokens may hold a type, as in "AS date)" or ", date>".
    boolean certain =
        (followsSymbol(i) || text(i - 1).matches("select|by|where|and|or|when|then|else"))
            && typeAt(i + 1) != GREATERTHAN
            && !text(i - 1).matches("[<:]");
    for (int later = i + 1; certain && later < tokens.size(); later++) {
      if (typeAt(later) == typeAt(i)
          && typeAt(later - 1) == typeAt(i - 1)
          && typeAt(later + 1) == typeAt(i + 1)) {
        more.set(later);
      }
    }
    return more;
  }

  private int typeAt(int i) {
    return i >= 0 && i < tokens.size() ? tokens.get(i).getType() : Token.EOF;
  }

  private String text(int i) {
    return i < 0 ? "" : tokens.get(i).getText().toLowerCase(Locale.ROOT);
  }

  private static Set<String> words(String list) {
    return Set.of(list.split(" ", -1));
  }
}
