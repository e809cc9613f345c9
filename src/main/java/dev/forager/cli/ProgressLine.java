package dev.forager.cli;

import dev.forager.beam.Progress;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Locale;

/** A bar that is redrawn on a terminal, and an occasional plain line anywhere else. */
final class ProgressLine {
  private static final Duration BETWEEN_PLAIN_LINES = Duration.ofSeconds(30);
  private static final int BAR_WIDTH = 16;
  static final String ERASE = "\r\033[K";

  private enum Style {
    BAR,
    LINES,
    NONE
  }

  private final PrintStream err;
  private final Style style;

  /** When reading began. The runner's start says nothing about the pace. */
  private Duration started = Duration.ZERO;

  private boolean drawn;
  private Duration lastLine = Duration.ZERO;

  private ProgressLine(PrintStream err, Style style) {
    this.err = err;
    this.style = style;
  }

  static ProgressLine of(Streams streams, boolean wanted) {
    Style style = streams.isTerminal() ? Style.BAR : Style.LINES;
    return new ProgressLine(streams.err(), wanted ? style : Style.NONE);
  }

  synchronized void show(Progress progress, long totalBytes, Duration elapsed) {
    if (progress.bytes() == 0) {
      started = elapsed;
    }
    double done = Math.min(1, progress.bytes() / (double) Math.max(1, totalBytes));
    if (style == Style.BAR && progress.bytes() > 0) {
      int filled = (int) (done * BAR_WIDTH);
      String bar = "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] ";
      err.print(ERASE + bar + words(progress, totalBytes, done, elapsed));
      err.flush();
      drawn = true;
    } else if (style == Style.LINES
        && elapsed.minus(lastLine).compareTo(BETWEEN_PLAIN_LINES) >= 0) {
      err.println(words(progress, totalBytes, done, elapsed));
      lastLine = elapsed;
    }
  }

  /** Ends one load's progress. */
  synchronized void clear() {
    if (drawn) {
      err.print(ERASE);
    }
    drawn = false;
    started = Duration.ZERO;
    lastLine = Duration.ZERO;
  }

  private String words(Progress progress, long totalBytes, double done, Duration elapsed) {
    double seconds = Math.max(1, elapsed.minus(started).toMillis()) / 1000.0;
    long left = done == 0 ? 0 : Math.round(seconds * (1 - done) / done);
    String end =
        done == 1
            ? "committing"
            : done == 0
                ? "starting"
                : String.format(Locale.ROOT, "%d:%02d left", left / 60, left % 60);
    return String.format(
        Locale.ROOT,
        "%s/%sB, %s lines/s, %s rejects, %s",
        brief(progress.bytes()),
        brief(totalBytes),
        brief(Math.round(progress.lines() / seconds)),
        brief(progress.rejected()),
        end);
  }

  /** At most six characters, so that the line fits a terminal of 80 columns. */
  private static String brief(long number) {
    int thousands = (Long.toString(number).length() - 1) / 3;
    return thousands == 0
        ? Long.toString(number)
        : String.format(
            Locale.ROOT,
            "%.1f%c",
            number / Math.pow(1000, thousands),
            "kMGTPE".charAt(thousands - 1));
  }
}
