package dev.forager.catalog.embedded;

/** Follows the waits for a warehouse that another process has open. Any thread may call it. */
public interface WaitListener {
  /** Gets a sentence for the user, once a wait has become long. */
  void note(String text);

  /** Whether a long wait should fail now, because the user wants the work stopped. */
  boolean givesUp();
}
