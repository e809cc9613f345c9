package dev.forager.input;

import dev.forager.plan.Settings;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;

/**
 * Tells a file that is finished from one that may still be written to.
 *
 * @param quiet how long a file must have gone unchanged; zero takes every file as finished
 */
public record Stillness(Instant now, Duration quiet) implements Serializable {
  public static final String KEY = "forager.incremental.wait";

  private static final long DEFAULT_SECONDS = 600;

  public static Stillness of(Settings settings, Instant now) {
    long seconds = settings.number(KEY, DEFAULT_SECONDS);
    if (seconds < 0 || seconds > Integer.MAX_VALUE) {
      throw settings.invalid(KEY, "a number of seconds, or 0 for no wait");
    }
    return new Stillness(now, Duration.ofSeconds(seconds));
  }

  /** Whether more may yet be added to the file's last line. */
  public boolean mayGrow(InputFile file) {
    return !file.isCompressed() && !isStill(file);
  }

  boolean isStill(InputFile file) {
    return quiet.isZero() || file.modified() <= now.minus(quiet).toEpochMilli();
  }

  /** When a file stops waiting, in words. */
  public String condition() {
    long seconds = quiet.toSeconds();
    String time = seconds == DEFAULT_SECONDS ? "ten minutes" : seconds + " s";
    return "has been still for " + time + " (" + KEY + ") or is compressed";
  }
}
