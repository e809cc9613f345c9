package dev.forager.sink;

import dev.forager.format.registry.TableFormat;
import dev.forager.plan.Settings;
import dev.forager.plan.StagedFile;
import dev.forager.plan.Target;
import dev.forager.sink.file.StagingFolder;
import dev.forager.sink.file.WriterLimits;
import dev.forager.sink.orc.OrcFormat;
import dev.forager.sink.orc.OrcMerger;
import dev.forager.sink.text.TextFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;

/** Joins the small files that several tasks wrote for one partition. */
public final class FileMerger {
  private static final class Group {
    final List<StagedFile> files = new ArrayList<>();
    long bytes;
  }

  private FileMerger() {}

  /** Puts each file in exactly one group. A group of one file needs no work. */
  public static List<List<StagedFile>> groups(Target target, List<StagedFile> files) {
    List<Group> groups = new ArrayList<>();
    Map<List<String>, Group> filling = new HashMap<>();
    for (StagedFile file : files) {
      // A file that is half full is a good file already, and not worth copying.
      boolean joins = file.bytes() < WriterLimits.FILE_BYTES / 2 && canMerge(target, file);
      Group group = joins ? filling.get(file.partition()) : null;
      if (group == null || group.bytes + file.bytes() > WriterLimits.FILE_BYTES) {
        group = new Group();
        groups.add(group);
      }
      if (joins) {
        filling.put(file.partition(), group);
      }
      group.files.add(file);
      group.bytes += file.bytes();
    }
    return groups.stream().map(group -> List.copyOf(group.files)).toList();
  }

  /**
   * The files that take the place of one of the {@link #groups}. The group's own files stay as they
   * are, so a merge may be retried.
   */
  public static List<StagedFile> merge(
      Target target,
      List<StagedFile> group,
      String stagingFolder,
      Settings settings,
      Configuration configuration)
      throws IOException {
    if (group.size() < 2) {
      return group;
    }
    StagingFolder folder = new StagingFolder(stagingFolder, configuration);
    try {
      return folder.write(
          target.name(),
          () ->
              OrcFormat.writes(new TableFormat(target.descriptor()))
                  ? new OrcMerger(target, settings, configuration, folder).merge(group)
                  : List.of(concatenate(group, folder)));
    } catch (IOException | RuntimeException e) {
      IOUtils.closeStream(folder::discardAll);
      throw e;
    }
  }

  private static boolean canMerge(Target target, StagedFile file) {
    TableFormat format = new TableFormat(target.descriptor());
    return OrcFormat.writes(format)
        || TextFormat.canConcatenate(format, StagingFolder.extension(file));
  }

  private static StagedFile concatenate(List<StagedFile> files, StagingFolder folder)
      throws IOException {
    Path path = folder.newPath(StagingFolder.extension(files.get(0)));
    try (OutputStream out = folder.fileSystem().create(path, false)) {
      for (StagedFile file : files) {
        try (InputStream in = folder.fileSystem().open(new Path(file.path()))) {
          IOUtils.copyBytes(in, out, 256 << 10);
        }
      }
    }
    return folder.describeJoined(path, files);
  }
}
