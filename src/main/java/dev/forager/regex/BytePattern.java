package dev.forager.regex;

import java.util.function.Supplier;
import java.util.regex.Pattern;

/** A regular expression of {@link Pattern}'s syntax, for UTF-8 bytes. Threads may share it. */
public final class BytePattern {
  private final Pattern pattern;
  private final Supplier<ByteMatcher> matchers;

  private BytePattern(Pattern pattern, Supplier<ByteMatcher> matchers) {
    this.pattern = pattern;
    this.matchers = matchers;
  }

  /**
   * Compiles a regex with {@link Pattern}'s flags.
   *
   * @throws java.util.regex.PatternSyntaxException if the JDK refuses it
   */
  public static BytePattern compile(String regex, int flags) {
    // First as it was written, so that a fault is reported at its own place.
    Pattern written = Pattern.compile(regex, flags);
    String portable = WordBoundaries.inAnyScript(regex);
    Pattern pattern = portable.equals(regex) ? written : Pattern.compile(portable, flags);
    try {
      Term term = RegexParser.parse(regex, flags);
      Program whole = RegexCompiler.compile(term, Instruction.Kind.ACCEPT_AT_END);
      Program search = RegexCompiler.compile(term, Instruction.Kind.ACCEPT);
      return new BytePattern(
          written,
          () -> new MachineMatcher(whole, search, groupCount(pattern), new JdkMatcher(pattern)));
    } catch (LeftToJdk e) {
      return new BytePattern(written, () -> new JdkMatcher(pattern));
    }
  }

  public int groupCount() {
    return groupCount(pattern);
  }

  private static int groupCount(Pattern pattern) {
    return pattern.matcher("").groupCount();
  }

  public ByteMatcher matcher() {
    return matchers.get();
  }

  @Override
  public String toString() {
    return pattern.pattern();
  }
}
