package dev.forager.source.lines;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.zip.CRC32C;

/**
 * The hashes of a few lines from all over a file. They show that a file which no longer begins with
 * what was loaded is an edit of it, and not something new under its name.
 *
 * @param hashes in the file's order
 * @param ending how many of the last hashes are of the file's very last lines
 */
public record Landmarks(List<Integer> hashes, int ending) implements Serializable {
  public static final Landmarks NONE = new Landmarks(List.of(), 0);

  /** Lines from each of the start and the end, so that either alone is known again. */
  static final int RUN = 3;

  public Landmarks {
    hashes = List.copyOf(hashes);
  }

  /** The reader's line, without its line end, which an edit may change. */
  static int hash(LineReader line) {
    CRC32C crc = new CRC32C();
    crc.update(line.bytes(), line.start(), line.end() - line.start());
    return (int) crc.getValue();
  }

  /**
   * Chooses from consecutive lines that run up to the end of the file, or if not, from its start.
   */
  static Landmarks spreadOver(List<Integer> lines, boolean toTheEnd) {
    int ending = Math.min(RUN, lines.size());
    int before = lines.size() - ending;
    int picks = Math.min(2 * RUN, before);
    List<Integer> hashes = new ArrayList<>();
    for (int i = 0; i < picks; i++) {
      hashes.add(lines.get(i * before / picks));
    }
    hashes.addAll(lastRun(lines));
    return new Landmarks(hashes, toTheEnd ? ending : 0);
  }

  static List<Integer> lastRun(List<Integer> lines) {
    return lines.subList(Math.max(0, lines.size() - RUN), lines.size());
  }

  public Landmarks withoutEnding() {
    return new Landmarks(hashes, 0);
  }

  /** Looks for the landmarks among lines that are given in order. */
  public static final class Search {
    /** A line that a file has more often than this is one that any file of the log may have. */
    private static final int RARE = 2;

    private final Map<Integer, Integer> occurrences = new HashMap<>();
    private final List<Integer> ending;
    private final List<Integer> recent = new ArrayList<>();
    private final List<Long> endsOfRun = new ArrayList<>();
    private final List<Long> endsOfLine = new ArrayList<>();

    Search(Landmarks landmarks) {
      landmarks.hashes.forEach(hash -> occurrences.put(hash, 0));
      int size = landmarks.hashes.size();
      ending = landmarks.hashes.subList(size - landmarks.ending, size);
    }

    void see(int hash, long lineEnd) {
      occurrences.computeIfPresent(hash, (line, count) -> Math.min(count, RARE) + 1);
      if (ending.isEmpty()) {
        return;
      }
      recent.add(hash);
      if (recent.size() > ending.size()) {
        recent.remove(/* index */ 0);
      }
      if (hash == ending.get(ending.size() - 1)) {
        // A line that the log repeats may be a later one, unless the right line comes before it.
        if (ending.size() == 1
            || (recent.size() > 1 && ending.contains(recent.get(recent.size() - 2)))) {
          noteUpToTwo(endsOfLine, lineEnd);
        }
        if (recent.equals(ending)) {
          noteUpToTwo(endsOfRun, lineEnd);
        }
      }
    }

    /** Whether the file has a run's worth of the landmarks, or half if there are few. */
    public boolean isLikely() {
      long found = occurrences.values().stream().filter(count -> count > 0).count();
      return found > 0 && found >= Math.min(RUN, (occurrences.size() + 1) / 2);
    }

    /** Whether it has more than half, and not as lines that it has many times, or as a banner. */
    public boolean isSure() {
      long found = occurrences.values().stream().filter(n -> n > 0 && n <= RARE).count();
      return found > 1 && 2 * found > occurrences.size();
    }

    /** Where the last lines end, if that is sure. The edit may have hit one of the last but one. */
    OptionalLong end() {
      List<Long> ends = endsOfRun.isEmpty() ? endsOfLine : endsOfRun;
      return ends.size() == 1 ? OptionalLong.of(ends.get(0)) : OptionalLong.empty();
    }

    private static void noteUpToTwo(List<Long> ends, long end) {
      if (ends.size() < 2) {
        ends.add(end);
      }
    }
  }
}
