package dev.forager.source.incremental.ledger;

import com.google.common.primitives.Ints;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.source.file.InputFile;
import dev.forager.source.file.OpenFiles;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Decides whether a file may still be written to, so that its last line must wait. */
public final class IdlePolicy {

  public static final String UNTIL_CLOSED = "close";
  private static final long DEFAULT_SECONDS = Settings.NONE.number(Setting.INCREMENTAL_WAIT);

  private final Instant now;
  private final Duration quiet;
  private final boolean trustsClosing;
  private final OpenFiles openFiles;

  private IdlePolicy(Instant now, Duration quiet, boolean trustsClosing, OpenFiles openFiles) {
    this.now = now;
    this.quiet = quiet;
    this.trustsClosing = trustsClosing;
    this.openFiles = openFiles;
  }

  public static IdlePolicy of(Settings settings, Instant now, OpenFiles openFiles) {
    String text = settings.text(Setting.INCREMENTAL_WAIT).orElseThrow().strip();
    boolean closing = text.equalsIgnoreCase(UNTIL_CLOSED);
    Integer seconds = closing ? Integer.valueOf((int) DEFAULT_SECONDS) : Ints.tryParse(text);
    if (seconds == null || seconds < 0) {
      throw settings.invalid(
          Setting.INCREMENTAL_WAIT, "a number of seconds, 0 for no wait, or " + UNTIL_CLOSED);
    }
    return new IdlePolicy(now, Duration.ofSeconds(seconds), closing, openFiles);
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
              + Setting.INCREMENTAL_WAIT
              + "=0");
    }
    if (!isStill(file) && !(trustsClosing && openFiles.seesWritersOf(file))) {
      long seconds = quiet.toSeconds();
      String time = seconds == DEFAULT_SECONDS ? "ten minutes" : seconds + " s";
      return Optional.of(
          "the file has been still for " + time + " (" + Setting.INCREMENTAL_WAIT + ")");
    }
    return hasWriter(file)
        ? Optional.of("the process that writes the file has closed it")
        : Optional.empty();
  }
}
