package dev.forager.regex;

import java.util.regex.Pattern;

/** A regular expression of {@link Pattern}'s syntax, for UTF-8 bytes. Threads may share it. */
public final class BytePattern {
  private final Pattern pattern;

  private BytePattern(Pattern pattern) {
    this.pattern = pattern;
  }

  /**
   * Compiles a regex with {@link Pattern}'s flags.
   *
   * @throws java.util.regex.PatternSyntaxException if the JDK refuses it
   */
  public static BytePattern compile(String regex, int flags) {
    return new BytePattern(Pattern.compile(regex, flags));
  }

  public int groupCount() {
    return pattern.matcher("").groupCount();
  }

  public ByteMatcher matcher() {
    return new JdkMatcher(pattern);
  }

  @Override
  public String toString() {
    return pattern.pattern();
  }
}
