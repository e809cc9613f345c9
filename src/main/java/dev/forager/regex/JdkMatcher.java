package dev.forager.regex;

import dev.forager.bytes.Utf8;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs any pattern, through {@code java.util.regex}. */
final class JdkMatcher implements ByteMatcher {
  private static final int WHOLE_TEXT = -1;

  /** The JDK recurses a few frames for each turn of a group, and a turn may be one char. */
  private static final long STACK_BYTES_A_CHAR = 2048;

  private static final long LEAST_STACK_BYTES = 8 << 20;
  private static final long MOST_STACK_BYTES = 256 << 20;

  private final DecodedText text = new DecodedText();
  private final Matcher matcher;

  JdkMatcher(Pattern pattern) {
    matcher = pattern.matcher(text);
  }

  @Override
  public boolean matches(byte[] bytes, int start, int end) {
    text.reset(bytes, start, end);
    return run(WHOLE_TEXT);
  }

  @Override
  public boolean find(byte[] bytes, int start, int from, int end) {
    text.reset(bytes, start, end);
    return run(text.indexOf(from));
  }

  @Override
  public int start(int group) {
    return text.offsetOf(matcher.start(group));
  }

  @Override
  public int end(int group) {
    return text.offsetOf(matcher.end(group));
  }

  @Override
  @SuppressWarnings("JdkObsolete") // Only hitEnd tells that more text could have matched.
  public int stoppedAt(byte[] bytes, int start, int end) {
    int reached = start;
    int limit = end;
    try {
      while (reached < limit) {
        int middle = (reached + limit + 1) >>> 1;
        int cut = middle == end ? end : Utf8.startOf(bytes, start, middle, end);
        if (matches(bytes, start, cut) || matcher.hitEnd()) {
          reached = middle;
        } else {
          limit = middle - 1;
        }
      }
    } catch (MatchBudgetException e) {
      // What is known so far is still a place that the match reached.
    }
    return reached == end ? end : Utf8.startOf(bytes, start, reached, end);
  }

  private boolean run(int from) {
    try {
      return attempt(from);
    } catch (StackOverflowError e) {
      return runOnLargeStack(from);
    }
  }

  private boolean attempt(int from) {
    text.renewBudget();
    return from == WHOLE_TEXT ? matcher.reset().matches() : matcher.find(from);
  }

  private boolean runOnLargeStack(int from) {
    long size = Math.min(LEAST_STACK_BYTES + STACK_BYTES_A_CHAR * text.length(), MOST_STACK_BYTES);
    try {
      return CompletableFuture.supplyAsync(
              () -> attempt(from), task -> new Thread(null, task, "forager-regex", size).start())
          .join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof StackOverflowError) {
        throw MatchBudget.outOfStack();
      }
      throw e.getCause() instanceof MatchBudgetException spent ? spent : e;
    }
  }
}
