package dev.forager.table;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What an overwrite removed, over all its partitions.
 *
 * @param rows null if the statistics did not give them
 */
public record Replaced(long files, long bytes, @Nullable Long rows) implements Serializable {
  public static final Replaced NOTHING = new Replaced(0, 0, 0L);
}
