package dev.forager.regex;

import dev.forager.bytes.Utf8;
import dev.forager.regex.Assertion.Anchor;
import dev.forager.regex.Term.Greed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * Parses a regex that the JDK has accepted, so it reports no errors. Whatever it does not know
 * exactly, such as a back reference or another flag, raises {@link LeftToJdk}.
 */
final class RegexParser {
  private static final int KNOWN_FLAGS = Pattern.DOTALL | Pattern.CASE_INSENSITIVE;
  private static final int MOST_DEPTH = 40;
  private static final int MOST_LENGTH = 10_000;

  private static final Pattern COUNTS = Pattern.compile("\\{(\\d+)(,(\\d+)?)?}");
  private static final Pattern FLAGS = Pattern.compile("\\?([is]*)(?:-([is]*))?([:)])");
  private static final Pattern NAME = Pattern.compile("\\?<[a-zA-Z0-9]+>");
  private static final Pattern CLASS_ESCAPE = Pattern.compile("[dDsSwWhHvV]|[pP](?:\\{[^}]*}|\\w)");
  private static final Pattern HEX_ESCAPE =
      Pattern.compile("x\\p{XDigit}{2}|u\\p{XDigit}{4}|x\\{\\p{XDigit}+}");
  private static final Pattern OCTAL_ESCAPE = Pattern.compile("0(?:[0-3][0-7]{2}|[0-7]{1,2})");

  private record ClassKey(String regex, int flags) {}

  private final String regex;
  private final Matcher token;
  private final Map<ClassKey, CharClass> classes = new HashMap<>();
  private int at;
  private int flags;
  private int groups;
  private int depth;
  private boolean quoting;

  private RegexParser(String regex, int flags) {
    this.regex = regex;
    this.flags = flags;
    token = COUNTS.matcher(regex);
  }

  static Term parse(String regex, int flags) {
    require((flags & ~KNOWN_FLAGS) == 0 && regex.length() <= MOST_LENGTH);
    return new RegexParser(regex, flags).choice();
  }

  private Term choice() {
    List<Term> branches = new ArrayList<>();
    do {
      branches.add(sequence());
    } while (take("|"));
    return branches.size() == 1 ? branches.get(0) : new Term.Alternation(branches);
  }

  private Term sequence() {
    List<Term> parts = new ArrayList<>();
    while (at < regex.length() && (quoting || "|)".indexOf(regex.charAt(at)) < 0)) {
      Term atom = quoting ? quoted() : atom();
      parts.add(quoting ? atom : quantified(atom));
    }
    return parts.size() == 1 ? parts.get(0) : new Term.Sequence(parts);
  }

  private Term quantified(Term atom) {
    if (take("?")) {
      return repeat(atom, 0, 1);
    }
    if (take("*")) {
      return repeat(atom, 0, Term.UNBOUNDED);
    }
    if (take("+")) {
      return repeat(atom, 1, Term.UNBOUNDED);
    }
    if (!take(COUNTS)) {
      return atom;
    }
    int min = Integer.parseInt(token.group(1));
    if (token.group(2) == null) {
      return repeat(atom, min, min);
    }
    String max = token.group(3);
    return repeat(atom, min, max == null ? Term.UNBOUNDED : Integer.parseInt(max));
  }

  private Term repeat(Term atom, int min, int max) {
    Greed greed = take("?") ? Greed.LAZY : take("+") ? Greed.POSSESSIVE : Greed.GREEDY;
    Term body =
        atom instanceof Term.Literal literal
            ? new Term.OneOf(CharClass.of(literal.codePoint(), 0))
            : atom;
    return new Term.Repeat(body, min, max, greed);
  }

  private Term atom() {
    int first = nextCodePoint();
    return switch (first) {
      case '(' -> group();
      case '[' -> brackets();
      case '\\' -> escape();
      case '.' -> oneOf(".");
      case '^' -> new Term.Check(Anchor.START);
      case '$' -> new Term.Check(Anchor.LAST_LINE_END);
      case '{', '*', '+', '?' -> throw new LeftToJdk();
      default -> literal(first);
    };
  }

  private Term group() {
    int outerFlags = flags;
    if (take(FLAGS)) {
      flags = (flags | flagsOf(token.group(1))) & ~flagsOf(token.group(2));
      if (token.group(3).equals(":")) {
        // The JDK repeats (?:(a)) otherwise than (a), so the two must stay apart.
        Term body = body(outerFlags);
        return body instanceof Term.Group ? new Term.Sequence(List.of(body)) : body;
      }
      require(!regex.startsWith("{", at));
      return new Term.Sequence(List.of());
    }
    if (take("?=") || take("?!")) {
      boolean negated = regex.charAt(at - 1) == '!';
      return new Term.Lookahead(body(outerFlags), negated);
    }
    if (take("?<=") || take("?<!")) {
      boolean negated = regex.charAt(at - 1) == '!';
      return new Term.Check(Assertion.after(asciiText(body(outerFlags)), negated));
    }
    if (take("?>")) {
      return new Term.Atomic(body(outerFlags));
    }
    require(take(NAME) || !take("?"));
    int number = ++groups;
    return new Term.Group(number, body(outerFlags));
  }

  private Term body(int outerFlags) {
    require(++depth <= MOST_DEPTH);
    Term body = choice();
    require(take(")"));
    depth--;
    flags = outerFlags;
    return body;
  }

  private static int flagsOf(@Nullable String letters) {
    if (letters == null) {
      return 0;
    }
    return (letters.contains("i") ? Pattern.CASE_INSENSITIVE : 0)
        | (letters.contains("s") ? Pattern.DOTALL : 0);
  }

  private static String asciiText(Term term) {
    StringBuilder text = new StringBuilder();
    for (Term part : term instanceof Term.Sequence ? term.parts() : List.of(term)) {
      if (!(part instanceof Term.Literal literal) || literal.codePoint() > Byte.MAX_VALUE) {
        throw new LeftToJdk();
      }
      text.appendCodePoint(literal.codePoint());
    }
    return text.toString();
  }

  /** A class ends at the first bracket at which the JDK takes it as complete. */
  private Term brackets() {
    int open = at - 1;
    while (true) {
      at = regex.indexOf(']', at) + 1;
      require(at > 0);
      try {
        return oneOf(regex.substring(open, at));
      } catch (PatternSyntaxException e) {
        // That bracket was escaped, nested or the first member.
      }
    }
  }

  private Term escape() {
    if (take(CLASS_ESCAPE)) {
      return oneOf("\\" + token.group());
    }
    if (take(HEX_ESCAPE)) {
      return literal(Integer.parseInt(token.group().replaceAll("[xu{}]", ""), 16));
    }
    if (take(OCTAL_ESCAPE)) {
      return literal(Integer.parseInt(token.group(), 8));
    }
    int letter = nextCodePoint();
    int control = "tnrfae".indexOf(letter);
    if (control >= 0) {
      return literal("\t\n\r\f\007\033".charAt(control));
    }
    return switch (letter) {
      case 'A' -> new Term.Check(Anchor.START);
      case 'z' -> new Term.Check(Anchor.END);
      case 'Z' -> new Term.Check(Anchor.LAST_LINE_END);
      case 'b', 'B' -> new Term.Check(new Assertion.WordBoundary(letter == 'B'));
      case 'Q' -> {
        require(at < regex.length() && !take("\\E"));
        yield quoted();
      }
      default -> {
        require(letter > Byte.MAX_VALUE || !Character.isLetterOrDigit(letter));
        yield literal(letter);
      }
    };
  }

  private Term quoted() {
    Term literal = literal(nextCodePoint());
    quoting = !take("\\E");
    return literal;
  }

  private Term literal(int codePoint) {
    require(Character.getType(codePoint) != Character.SURROGATE);
    if (codePoint == Utf8.REPLACEMENT) {
      return new Term.OneOf(CharClass.of(codePoint, 0));
    }
    boolean hasTwoCases =
        (flags & Pattern.CASE_INSENSITIVE) != 0
            && codePoint <= Byte.MAX_VALUE
            && Character.isLetter(codePoint);
    return hasTwoCases ? oneOf(Character.toString(codePoint)) : new Term.Literal(codePoint);
  }

  private Term oneOf(String source) {
    return new Term.OneOf(
        classes.computeIfAbsent(
            new ClassKey(source, flags), key -> CharClass.of(key.regex(), key.flags())));
  }

  private int nextCodePoint() {
    int codePoint = regex.codePointAt(at);
    at += Character.charCount(codePoint);
    return codePoint;
  }

  private boolean take(String text) {
    boolean found = regex.startsWith(text, at);
    at += found ? text.length() : 0;
    return found;
  }

  private boolean take(Pattern pattern) {
    boolean found = token.usePattern(pattern).region(at, regex.length()).lookingAt();
    at = found ? token.end() : at;
    return found;
  }

  private static void require(boolean known) {
    if (!known) {
      throw new LeftToJdk();
    }
  }
}
