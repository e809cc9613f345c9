package dev.forager.task;

import dev.forager.plan.StagedFile;
import dev.forager.sink.FileMerger;
import dev.forager.source.account.ScanResult;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Part of what a load has staged. The counts travel with the files, so an attempt whose files are
 * thrown away is not counted either.
 *
 * @param rejectSources input files that rejects may come from, whose permissions the rejects keep
 */
public record Staged(
    List<File> files, List<Rows> rows, List<ScanResult> scans, List<String> rejectSources)
    implements Serializable {

  /** Which of an insert's two tables a file belongs to. */
  public enum Kind {
    ROWS,
    REJECTS
  }

  /** A file of the load's insert number {@code insert}. */
  public record File(int insert, Kind kind, StagedFile file) implements Serializable {}

  /**
   * What one task made of the rows of one insert.
   *
   * @param whyUnwritable the reason of one such row; empty if there is none
   * @param overwritten the partitions that got rows which {@link
   *     dev.forager.plan.Target#marksOverwrites} marks
   */
  public record Rows(
      int insert,
      long written,
      long unwritable,
      String whyUnwritable,
      Set<List<String>> overwritten)
      implements Serializable {}

  public Staged {
    files = List.copyOf(files);
    rows = List.copyOf(rows);
    scans = List.copyOf(scans);
    rejectSources = List.copyOf(rejectSources);
  }

  private static Staged of(List<File> files) {
    return new Staged(files, List.of(), List.of(), List.of());
  }

  Staged withFiles(List<File> others) {
    return new Staged(others, rows, scans, rejectSources);
  }

  public static Staged sum(Iterable<Staged> parts) {
    List<File> files = new ArrayList<>();
    List<Rows> rows = new ArrayList<>();
    List<ScanResult> scans = new ArrayList<>();
    List<String> rejectSources = new ArrayList<>();
    for (Staged part : parts) {
      rejectSources.addAll(part.rejectSources);
      files.addAll(part.files);
      rows.addAll(part.rows);
      scans.addAll(part.scans);
    }
    return new Staged(files, rows, scans, rejectSources);
  }

  /** One task's output in numbered shares, such that files to be merged meet in the same one. */
  public Map<Integer, Staged> deal(int task, int shares) {
    Map<Integer, List<File>> dealt = new HashMap<>(Map.of(0, new ArrayList<>()));
    for (File file : files) {
      int hash =
          Objects.hash(
              file.insert,
              file.file.partition(),
              file.file.bucket(),
              task / FileMerger.TASKS_PER_MERGE);
      dealt.computeIfAbsent(Math.floorMod(hash, shares), share -> new ArrayList<>()).add(file);
    }
    Map<Integer, Staged> result = new HashMap<>();
    dealt.forEach((share, own) -> result.put(share, share == 0 ? withFiles(own) : of(own)));
    return result;
  }

  List<StagedFile> files(int insert, Kind kind) {
    return files.stream()
        .filter(file -> file.insert == insert && file.kind == kind)
        .map(File::file)
        .toList();
  }

  boolean hasRejects() {
    return files.stream().anyMatch(file -> file.kind == Kind.REJECTS);
  }

  Rows rows(int insert) {
    List<Rows> own = rows.stream().filter(each -> each.insert == insert).toList();
    return new Rows(
        insert,
        own.stream().mapToLong(Rows::written).sum(),
        own.stream().mapToLong(Rows::unwritable).sum(),
        own.stream().map(Rows::whyUnwritable).max(Comparator.naturalOrder()).orElse(""),
        own.stream().flatMap(each -> each.overwritten.stream()).collect(Collectors.toSet()));
  }
}
