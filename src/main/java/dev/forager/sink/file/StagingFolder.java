package dev.forager.sink.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.error.Failures;
import dev.forager.error.ForagerException;
import dev.forager.plan.StagedFile;
import dev.forager.plan.TableName;
import dev.forager.source.lines.WrittenFiles;
import dev.forager.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The files of one attempt at a task, under names that no other attempt or load can have. */
public final class StagingFolder {
  private final Path folder;
  private final FileSystem fileSystem;
  private final UUID attempt = UUID.randomUUID();
  private final StagedFile.@Nullable Rank firstRank;
  private final List<Path> paths = new ArrayList<>();

  /** A file that has its name, and is yet to be written. */
  public record Draft(Path path, FileSeries series, StagedFile.@Nullable Rank rank) {}

  /** In a sorted load, {@code firstRank} is that of the first file, and the others follow it. */
  public StagingFolder(
      String folder, Configuration configuration, StagedFile.@Nullable Rank firstRank) {
    this.firstRank = firstRank;
    this.folder = new Path(folder);
    this.fileSystem = Storage.fileSystem(this.folder, configuration);
  }

  public FileSystem fileSystem() {
    return fileSystem;
  }

  public Draft newFile(FileSeries series, String extension) {
    StagedFile.Rank rank = firstRank == null ? null : firstRank.plus(paths.size());
    String name =
        rank == null
            ? WrittenFiles.name(attempt, paths.size(), extension)
            : WrittenFiles.sortedName(
                UUID.nameUUIDFromBytes(folder.toString().getBytes(UTF_8)),
                rank,
                attempt,
                extension);
    Path path =
        new Path(
            folder,
            series.bucket() == StagedFile.NO_BUCKET
                ? name
                : WrittenFiles.inBucket(series.bucket(), name));
    paths.add(path);
    return new Draft(path, series, rank);
  }

  StagedFile describe(Draft file, long rows, long rawDataSize) throws IOException {
    long bytes = fileSystem.getFileStatus(file.path()).getLen();
    return new StagedFile(
        file.path().toString(),
        file.series().partition(),
        file.series().bucket(),
        file.rank(),
        rows,
        bytes,
        rawDataSize);
  }

  /** Describes a file that holds the rows of the given ones. */
  public StagedFile describeJoined(Draft file, List<StagedFile> parts) throws IOException {
    return describe(
        file,
        parts.stream().mapToLong(StagedFile::rows).sum(),
        parts.stream().mapToLong(StagedFile::rawDataSize).sum());
  }

  /** Work on this folder's files. */
  public interface Writing<T> {
    T run() throws IOException;
  }

  /** Names a full disk, which libraries report in many ways; Hadoop's local files, as an Error. */
  public <T> T write(TableName table, Writing<T> writing) throws IOException {
    try {
      return writing.run();
    } catch (ForagerException e) {
      throw e;
    } catch (IOException | RuntimeException | FSError e) {
      if (Failures.isFullDisk(e)) {
        throw new ForagerException(
            "Cannot write the files of %s: the disk of %s is full, or over its quota.\nMake room there, and run again."
                .formatted(table, folder),
            e);
      }
      throw e;
    }
  }

  /** The extension that the file was named with. */
  public static String extension(StagedFile file) {
    int dot = file.path().indexOf('.', file.path().lastIndexOf('/'));
    return dot < 0 ? "" : file.path().substring(dot);
  }

  /** A file that stays behind does no harm: it is never published, and goes with the folder. */
  void discard(Path path) throws IOException {
    fileSystem.delete(path, false);
  }

  public void discardAll() throws IOException {
    for (Path path : paths) {
      discard(path);
    }
  }
}
