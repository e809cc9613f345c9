package dev.forager.input.incremental;

import com.google.common.primitives.Ints;
import dev.forager.input.InputFile;
import dev.forager.input.OpenFiles;
import dev.forager.plan.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Decides whether a file may still be written to, so that its last line must wait. */
public final class Patience {
  public static final String KEY = "forager.incremental.wait";

  public static final String UNTIL_CLOSED = "close";
  private static final long DEFAULT_SECONDS = 600;

  private final Instant now;
  private final Duration quiet;
  private final boolean trustsClosing;
  private final OpenFiles openFiles;

  private Patience(Instant now, Duration quiet, boolean trustsClosing, OpenFiles openFiles) {
    this.now = now;
    this.quiet = quiet;
    this.trustsClosing = trustsClosing;
    this.openFiles = openFiles;
  }

  public static Patience of(Settings settings, Instant now, OpenFiles openFiles) {
    String text = settings.text(KEY).orElse(String.valueOf(DEFAULT_SECONDS)).strip();
    boolean closing = text.equalsIgnoreCase(UNTIL_CLOSED);
    Integer seconds = closing ? Integer.valueOf((int) DEFAULT_SECONDS) : Ints.tryParse(text);
    if (seconds == null || seconds < 0) {
      throw settings.invalid(KEY, "a number of seconds, 0 for no wait, or " + UNTIL_CLOSED);
    }
    return new Patience(now, Duration.ofSeconds(seconds), closing, openFiles);
  }

  long today() {
    return Duration.between(Instant.EPOCH, now).toDays();
  }

  /** Whether the file has gone unchanged for long enough. */
  boolean isStill(InputFile file) {
    return quiet.isZero() || file.modified() <= now.minus(quiet).toEpochMilli();
  }

  boolean hasWriter(InputFile file) {
    return !file.isCompressed() && openFiles.hasWriter(file);
  }

  boolean mayGrow(InputFile file) {
    return !file.isCompressed() && whyWaiting(file, false).isPresent();
  }

  /**
   * Why a last line without a line end must wait, in words that follow "It waits until".
   *
   * @param growing whether the file was seen to grow, and has not been rotated since
   */
  Optional<String> whyWaiting(InputFile file, boolean growing) {
    if (growing && !quiet.isZero()) {
      return Optional.of(
          "it ends or the file is rotated, since the file has been growing. If it is complete, run"
              + " once with "
              + KEY
              + "=0");
    }
    if (!isStill(file) && !(trustsClosing && openFiles.seesWritersOf(file))) {
      long seconds = quiet.toSeconds();
      String time = seconds == DEFAULT_SECONDS ? "ten minutes" : seconds + " s";
      return Optional.of("the file has been still for " + time + " (" + KEY + ")");
    }
    return Optional.of("the process that writes the file has closed it")
        .filter(reason -> hasWriter(file));
  }
}
