package dev.forager.source.account;

/** Hears how a scan goes, about once a buffer, on the scanning thread. */
@FunctionalInterface
public interface ScanProgress {
  ScanProgress NONE = (bytes, lines, rejects) -> {};

  /** All three are counted since the last call. Bytes add up to those of the splits. */
  void advance(long bytes, long lines, long rejects);

  /** For work that reads nothing. It throws if the task is to stop. */
  default void stopIfAsked() {
    advance(0, 0, 0);
  }
}
