package dev.forager.regex;

/** The byte machine cannot vouch for this pattern or this text, so the JDK must match it. */
final class LeftToJdk extends RuntimeException {
  private static final long serialVersionUID = 1L;

  LeftToJdk() {
    super(null, null, false, false);
  }
}
