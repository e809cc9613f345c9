package dev.forager.source.account;

import dev.forager.format.Fault;
import dev.forager.format.KeyUsage;
import dev.forager.plan.LineCounts;
import dev.forager.plan.Split;
import dev.forager.source.account.ScanResult.Piece;
import dev.forager.source.account.ScanResult.Place;
import dev.forager.source.account.ScanResult.Reason;
import dev.forager.source.account.ScanResult.Sample;
import dev.forager.source.account.ScanResult.Tracked;
import dev.forager.source.file.Extent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Counts a scanner's lines, and keeps a bounded record of its rejects. */
public final class LineCounter {
  static final int SAMPLES = 10;

  /** Reasons name columns and kinds of fault, so a real table has far fewer. */
  private static final int MOST_REASONS = 200;

  private static final int MOST_BAD_FILES = 10;

  private final ScanProgress progress;
  private final Map<Fault, Reason> reasons = new LinkedHashMap<>();
  private final List<Sample> samples = new ArrayList<>();
  private final List<Piece> pieces = new ArrayList<>();
  private final List<Tracked> tracked = new ArrayList<>();
  private final Map<String, String> broken = new HashMap<>();

  private int source = -1;
  private int badFiles;

  private long skipped;
  private long rejected;
  private long parsed;
  private long passedRejects;
  private long passedRows;
  private LineCounts reported = LineCounts.NONE;
  private LineCounts beforeSplit = LineCounts.NONE;
  private Place place = new Place(0, "", 0);
  private long splitBytes;
  private long reportedBytes;

  public LineCounter(ScanProgress progress) {
    this.progress = progress;
  }

  public void begin(Split split) {
    source = split.source();
    place = new Place(split.part(), split.input(), split.start());
    beforeSplit = counts();
    splitBytes = split.bytes();
    reportedBytes = 0;
    passedRejects = 0;
    passedRows = 0;
  }

  public void skip() {
    skipped++;
  }

  public void parse(int rows) {
    parsed += rows;
  }

  /** The example is made only if it is kept. */
  public void reject(Fault fault, Supplier<Reject> example) {
    rejected++;
    if (samples.size() < SAMPLES) {
      samples.add(new Sample(place, example.get()));
    }
    Reason known = reasons.get(fault);
    if (known != null) {
      reasons.put(fault, new Reason(fault, known.count() + 1, known.first()));
    } else if (reasons.size() < MOST_REASONS) {
      reasons.put(fault, new Reason(fault, 1, new Sample(place, example.get())));
    }
  }

  public void track(Extent extent) {
    LineCounts passed = new LineCounts(0, passedRejects, passedRows);
    tracked.add(new Tracked(place, extent, ofSplit().plus(passed)));
  }

  /** A reject that an earlier load has counted and kept. */
  public void passReject() {
    passedRejects++;
  }

  /** Leaves a reject that is no fault of its file's out of the judgement of that file. */
  public void excuseReject() {
    passedRejects--;
  }

  /** A good line of a file that is held back, which a later load will count. */
  public void passRow() {
    passedRows++;
  }

  public void markBroken(String fault) {
    broken.put(place.file(), fault);
  }

  /** Reports progress up to this position in the stored file. */
  public void reach(long position) {
    long bytes = Math.max(reportedBytes, Math.min(splitBytes, position - place.start()));
    LineCounts counts = counts();
    progress.advance(
        bytes - reportedBytes, counts.lines() - reported.lines(), rejected - reported.rejected());
    reportedBytes = bytes;
    reported = counts;
  }

  public void end(Split split, long lines) {
    reach(split.start() + split.bytes());
    LineCounts counts = ofSplit();
    if (!split.isWhole() || (RejectLimit.isMany(counts) && badFiles++ < MOST_BAD_FILES)) {
      pieces.add(new Piece(place, lines, counts));
    }
  }

  public ScanResult result(KeyUsage keyUsage) {
    return new ScanResult(
        source,
        counts(),
        new ScanResult.Details(
            List.copyOf(reasons.values()),
            List.copyOf(samples),
            List.copyOf(pieces),
            List.copyOf(tracked),
            Map.copyOf(broken),
            keyUsage));
  }

  private LineCounts ofSplit() {
    return new LineCounts(
        skipped - beforeSplit.skipped(),
        rejected - beforeSplit.rejected(),
        parsed - beforeSplit.parsed());
  }

  private LineCounts counts() {
    return new LineCounts(skipped, rejected, parsed);
  }
}
