package dev.forager.beam;

/** How much of its input a running load has read. Retried tasks count twice. */
public record Progress(long bytes, long lines, long rejected) {
  static final Progress NONE = new Progress(0, 0, 0);

  Progress plus(Progress more) {
    return new Progress(bytes + more.bytes, lines + more.lines, rejected + more.rejected);
  }
}
