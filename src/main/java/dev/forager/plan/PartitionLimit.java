package dev.forager.plan;

import com.google.common.base.Ascii;
import dev.forager.error.ForagerException;
import dev.forager.error.Printable;

/**
 * The most partitions that one insert may make. A task stops at the first one too many, and the
 * commit counts those of all tasks together.
 */
public record PartitionLimit(long most) {
  public static PartitionLimit of(Settings settings) {
    return new PartitionLimit(settings.number(Setting.MAX_PARTITIONS));
  }

  /** Refuses so many partitions, naming one of them to show what they are made of. */
  public void check(Target target, int partitions, String example) {
    if (partitions > most && !target.dynamicKeys().isEmpty()) {
      throw new ForagerException(
          """
          Cannot write %s: the rows fall into more than %d partitions, such as %s.
          Check that the partition columns come last in the SELECT, or raise the limit with SET %s."""
              .formatted(
                  target.name(),
                  most,
                  Printable.of(Ascii.truncate(example, 83, "...")),
                  Setting.MAX_PARTITIONS));
    }
  }
}
