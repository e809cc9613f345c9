package dev.forager.table.hive.journal;

import static org.apache.hadoop.hive.common.StatsSetupConst.COLUMN_STATS_ACCURATE;
import static org.apache.hadoop.hive.common.StatsSetupConst.NUM_FILES;
import static org.apache.hadoop.hive.common.StatsSetupConst.RAW_DATA_SIZE;
import static org.apache.hadoop.hive.common.StatsSetupConst.ROW_COUNT;
import static org.apache.hadoop.hive.common.StatsSetupConst.TOTAL_SIZE;

import com.google.common.primitives.Longs;
import dev.forager.table.Replaced;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.fs.FileStatus;

/** The size of a set of files. The last two numbers are {@link #UNKNOWN} unless they are exact. */
public record Statistics(long files, long bytes, long rows, long rawDataSize) {
  public static final long UNKNOWN = -1;
  public static final Statistics EMPTY = new Statistics(0, 0, 0, 0);

  private static final String BASIC_ACCURATE = "\"BASIC_STATS\":\"true\"";

  public static Statistics of(Collection<FileStatus> files) {
    return files.isEmpty()
        ? EMPTY
        : new Statistics(
            files.size(), files.stream().mapToLong(FileStatus::getLen).sum(), UNKNOWN, UNKNOWN);
  }

  /** What the metastore claims, with rows only if it calls them accurate. */
  public static Statistics stored(Map<String, String> parameters) {
    boolean accurate = parameters.getOrDefault(COLUMN_STATS_ACCURATE, "").contains(BASIC_ACCURATE);
    return new Statistics(
        number(parameters, NUM_FILES),
        number(parameters, TOTAL_SIZE),
        accurate ? number(parameters, ROW_COUNT) : UNKNOWN,
        accurate ? number(parameters, RAW_DATA_SIZE) : UNKNOWN);
  }

  /** Takes the claim of accuracy away, from column statistics too. */
  public static void withdraw(Map<String, String> parameters) {
    parameters.remove(COLUMN_STATS_ACCURATE);
  }

  public boolean sameFilesAs(Statistics other) {
    return files == other.files && bytes == other.bytes;
  }

  /** The claim, if it is about these files. Anyone can change a folder behind the metastore. */
  public Statistics confirming(Statistics claim) {
    return files > 0 && sameFilesAs(claim) ? claim : this;
  }

  public Statistics plus(Statistics other) {
    return new Statistics(
        files + other.files,
        bytes + other.bytes,
        sum(rows, other.rows),
        sum(rawDataSize, other.rawDataSize));
  }

  public void store(Map<String, String> parameters) {
    withdraw(parameters);
    put(parameters, NUM_FILES, files);
    put(parameters, TOTAL_SIZE, bytes);
    put(parameters, ROW_COUNT, rows);
    put(parameters, RAW_DATA_SIZE, rawDataSize);
    if (rows != UNKNOWN) {
      parameters.put(COLUMN_STATS_ACCURATE, "{" + BASIC_ACCURATE + "}");
    }
  }

  private static long sum(long one, long other) {
    return one < 0 || other < 0 ? UNKNOWN : one + other;
  }

  private static long number(Map<String, String> parameters, String key) {
    return Objects.requireNonNullElse(Longs.tryParse(parameters.getOrDefault(key, "")), UNKNOWN);
  }

  private static void put(Map<String, String> parameters, String key, long value) {
    parameters.compute(key, (unused, old) -> value == UNKNOWN ? null : Long.toString(value));
  }

  /** These files as ones that a change removed. */
  public Replaced asReplaced() {
    return new Replaced(files, bytes, rows == UNKNOWN ? null : rows);
  }
}
