package dev.forager.source.account;

import dev.forager.format.Fault;
import dev.forager.format.KeyUsage;
import dev.forager.plan.LineCounts;
import dev.forager.source.file.Extent;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * What one scanner found. Its size does not grow with the input, except that an incremental load
 * reports each file that it read. {@link ScanSummary} makes sense of it.
 */
public final class ScanResult implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Names a split, and orders splits as the plan does. */
  public record Place(int part, String file, long start) implements Serializable {
    static final Comparator<Place> ORDER =
        Comparator.comparingInt(Place::part)
            .thenComparing(Place::file)
            .thenComparingLong(Place::start);

    Place wholeFile() {
      return new Place(part, file, 0);
    }
  }

  /** A reject whose line number leaves out the file's earlier splits. */
  record Sample(Place place, Reject reject) implements Serializable {}

  record Reason(Fault fault, long count, Sample first) implements Serializable {}

  /**
   * A split whose own counts matter: it is part of a file, or a file with many rejects.
   *
   * @param lines as an editor counts them
   */
  record Piece(Place place, long lines, LineCounts counts) implements Serializable {}

  /**
   * A file that an incremental load has read.
   *
   * @param counts of all that was read, also of lines that this load does not account for
   */
  public record Tracked(Place place, Extent extent, LineCounts counts) implements Serializable {}

  /**
   * What a scanner found beside the counts.
   *
   * @param broken in an incremental load, the fault of each file that could not be decompressed
   */
  public record Details(
      List<Reason> reasons,
      List<Sample> samples,
      List<Piece> pieces,
      List<Tracked> tracked,
      Map<String, String> broken,
      KeyUsage keyUsage)
      implements Serializable {}

  private final int source;
  private final LineCounts counts;
  private final Details details;
  private final boolean ofLookup;

  ScanResult(int source, LineCounts counts, Details details) {
    this(source, counts, details, false);
  }

  private ScanResult(int source, LineCounts counts, Details details, boolean ofLookup) {
    this.ofLookup = ofLookup;
    this.source = source;
    this.counts = counts;
    this.details = details;
  }

  /** The source of the splits that were scanned; -1 if there were none. */
  public int source() {
    return source;
  }

  public LineCounts counts() {
    return counts;
  }

  /** The same, as the result of a lookup table, whose lines are not the load's. */
  public ScanResult asLookup() {
    return new ScanResult(source, counts, details, true);
  }

  boolean isOfLookup() {
    return ofLookup;
  }

  public Details details() {
    return details;
  }
}
