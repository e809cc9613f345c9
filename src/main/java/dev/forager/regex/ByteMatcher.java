package dev.forager.regex;

/**
 * Matches one pattern against UTF-8 texts, each given as {@code bytes[start, end)}. Malformed bytes
 * count as U+FFFD, and all offsets are indexes into the array. One thread uses it at a time. A
 * match that runs away throws {@link MatchBudgetException}, and the matcher stays usable.
 */
public interface ByteMatcher {
  /** Whether the whole text matches. */
  boolean matches(byte[] bytes, int start, int end);

  /**
   * Finds the first match that begins at or after {@code from}, which is the start of a character
   * or {@code end}. Anchors and lookbehinds see the whole text.
   */
  boolean find(byte[] bytes, int start, int from, int end);

  /** Where a group of the last successful match begins, or -1 if it took no part. */
  int start(int group);

  /** Where a group of the last successful match ends, or -1 if it took no part. */
  int end(int group);

  /**
   * How far a failed {@link #matches} got: the end of the longest beginning of the text that more
   * text could still turn into a match. It is slow, never throws, and forgets the last match.
   */
  int stoppedAt(byte[] bytes, int start, int end);
}
