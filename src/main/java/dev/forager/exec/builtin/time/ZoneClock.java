package dev.forager.exec.builtin.time;

import dev.forager.exec.call.IntegralTypes;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/** Converts between instants and a zone's wall clock, remembering the span of one offset. */
final class ZoneClock {
  /** Past any gap or overlap, so that a wall-clock time this far inside a span has one meaning. */
  private static final long MARGIN = 2L * WallTime.DAY_SECONDS;

  private static final long FAR = 1L << 50;

  private final ZoneId zone;
  private long spanStart;
  private long spanEnd;
  private int offset;

  ZoneClock(ZoneId zone) {
    this.zone = zone;
  }

  /** The wall-clock time, or {@link WallTime#INVALID} for an instant millions of years away. */
  long toWall(long instant) {
    if (instant < spanStart || instant >= spanEnd) {
      if (!IntegralTypes.fits(instant, FAR)) {
        return WallTime.INVALID;
      }
      findSpan(instant);
    }
    return instant + offset;
  }

  /** As {@link LocalDateTime#atZone}: later in a gap, and the earlier of two in an overlap. */
  long toInstant(long wall) {
    long instant = wall - offset;
    if (instant < spanStart + MARGIN || instant >= spanEnd - MARGIN) {
      instant = LocalDateTime.ofEpochSecond(wall, 0, ZoneOffset.UTC).atZone(zone).toEpochSecond();
      if (instant < spanStart || instant >= spanEnd) {
        findSpan(instant);
      }
    }
    return instant;
  }

  private void findSpan(long instant) {
    ZoneRules rules = zone.getRules();
    Instant at = Instant.ofEpochSecond(instant);
    ZoneOffsetTransition before = rules.previousTransition(at.plusSeconds(1));
    ZoneOffsetTransition after = rules.nextTransition(at);
    spanStart = before == null ? -FAR : before.toEpochSecond();
    spanEnd = after == null ? FAR : after.toEpochSecond();
    offset = rules.getOffset(at).getTotalSeconds();
  }
}
