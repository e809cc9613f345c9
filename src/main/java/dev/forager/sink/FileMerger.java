package dev.forager.sink;

import dev.forager.format.registry.TableFormat;
import dev.forager.plan.Bucketing;
import dev.forager.plan.Settings;
import dev.forager.plan.StagedFile;
import dev.forager.plan.Target;
import dev.forager.sink.file.FileSeries;
import dev.forager.sink.file.StagingFolder;
import dev.forager.sink.file.WriterLimits;
import dev.forager.sink.orc.OrcFormat;
import dev.forager.sink.orc.OrcMerger;
import dev.forager.sink.text.TextFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;

/** Joins the small files that several tasks wrote for one partition, or one bucket of it. */
public final class FileMerger {
  /**
   * Files are merged among this many tasks, so that a huge load merges widely. All of a series'
   * files from such a run of tasks must come to {@link #groups} together.
   */
  public static final int TASKS_PER_MERGE = 256;

  /** In a sorted load, files of other runs of tasks may belong between those of two runs. */
  private record Neighbours(FileSeries series, int run) {
    static Neighbours of(StagedFile file) {
      StagedFile.Rank rank = file.rank();
      return new Neighbours(FileSeries.of(file), rank == null ? 0 : rank.task() / TASKS_PER_MERGE);
    }
  }

  private static final class Group {
    final List<StagedFile> files = new ArrayList<>();
    long bytes;
  }

  private FileMerger() {}

  /**
   * Puts each file in exactly one group. A group of one file needs no work. In a sorted load a
   * group holds files that follow each other, in their order.
   */
  public static List<List<StagedFile>> groups(Target target, List<StagedFile> files) {
    List<Group> groups = new ArrayList<>();
    Map<Neighbours, Group> filling = new HashMap<>();
    List<StagedFile> inOrder = new ArrayList<>(files);
    inOrder.sort(
        Comparator.comparing(StagedFile::rank, Comparator.nullsFirst(Comparator.naturalOrder())));
    for (StagedFile file : inOrder) {
      Neighbours neighbours = Neighbours.of(file);
      // A file that is half full is a good file already, and not worth copying.
      boolean joins = file.bytes() < WriterLimits.FILE_BYTES / 2 && canMerge(target, file);
      Group group = joins ? filling.get(neighbours) : null;
      if (group == null || group.bytes + file.bytes() > WriterLimits.FILE_BYTES) {
        group = new Group();
        groups.add(group);
      }
      if (joins) {
        filling.put(neighbours, group);
      } else if (file.rank() != null) {
        filling.remove(neighbours);
      }
      group.files.add(file);
      group.bytes += file.bytes();
    }
    return groups.stream().map(group -> List.copyOf(group.files)).toList();
  }

  /**
   * The file that takes the place of one of the {@link #groups}. The group's own files stay as they
   * are, so a merge may be retried.
   */
  public static StagedFile merge(
      Target target,
      List<StagedFile> group,
      String stagingFolder,
      Settings settings,
      Configuration configuration)
      throws IOException {
    if (group.size() < 2) {
      return group.get(0);
    }
    StagingFolder folder = new StagingFolder(stagingFolder, configuration, group.get(0).rank());
    try {
      return folder.write(
          target.name(),
          () ->
              OrcFormat.writes(new TableFormat(target.descriptor()))
                  ? new OrcMerger(target, settings, configuration, folder).merge(group)
                  : concatenate(group, folder));
    } catch (IOException | RuntimeException e) {
      IOUtils.closeStream(folder::discardAll);
      throw e;
    }
  }

  private static boolean canMerge(Target target, StagedFile file) {
    Bucketing bucketing = target.bucketing();
    if (bucketing != null && !bucketing.sortedBy().isEmpty()) {
      // Two sorted files, end to end, are not sorted.
      return false;
    }
    TableFormat format = new TableFormat(target.descriptor());
    return OrcFormat.writes(format)
        || TextFormat.canConcatenate(format, StagingFolder.extension(file));
  }

  private static StagedFile concatenate(List<StagedFile> files, StagingFolder folder)
      throws IOException {
    StagingFolder.Draft joined =
        folder.newFile(FileSeries.of(files.get(0)), StagingFolder.extension(files.get(0)));
    try (OutputStream out = folder.fileSystem().create(joined.path(), false)) {
      for (StagedFile file : files) {
        try (InputStream in = folder.fileSystem().open(new Path(file.path()))) {
          IOUtils.copyBytes(in, out, 256 << 10);
        }
      }
    }
    return folder.describeJoined(joined, files);
  }
}
