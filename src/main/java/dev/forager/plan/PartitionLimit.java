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

  /** Refuses a load whose tasks have made too many together. */
  public void checkLoad(Target target, int partitions) {
    if (isExceeded(target, partitions)) {
      throw new ForagerException(
          "Cannot load %s: the rows make %d partitions, and the limit is %d. Check the partition columns, or SET %s=%d."
              .formatted(target.name(), partitions, most, Setting.MAX_PARTITIONS, partitions));
    }
  }

  /** Refuses a task that has made too many, and names one to show what they are made of. */
  public void check(Target target, int partitions, String example) {
    if (isExceeded(target, partitions)) {
      throw new ForagerException(
          """
          Cannot write %s: the rows fall into more than %d partitions, such as %s.
          Check that the partition columns come last in the SELECT, or raise the limit with SET %s.\
          """
              .formatted(
                  target.name(),
                  most,
                  Printable.of(Ascii.truncate(example, 83, "...")),
                  Setting.MAX_PARTITIONS));
    }
  }

  private boolean isExceeded(Target target, int partitions) {
    return partitions > most && !target.dynamicKeys().isEmpty();
  }
}
