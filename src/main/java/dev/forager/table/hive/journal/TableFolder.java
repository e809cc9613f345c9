package dev.forager.table.hive.journal;

import dev.forager.plan.TableName;
import dev.forager.storage.Storage;
import dev.forager.storage.disk.Disk;
import dev.forager.storage.disk.FolderPermissions;
import java.io.IOException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** A table's folder, and where in it Forager keeps its own files. */
public record TableFolder(TableName name, Path path, JournalFormat format) {

  private static final String RELATIVE = "./";

  /** Whether it is the folder of an {@code INSERT OVERWRITE DIRECTORY}, and not of a table. */
  public boolean isExport() {
    return format == JournalFormat.EXPORT;
  }

  public Path own() {
    return new Path(path, format.folder());
  }

  public Path journal() {
    return new Path(own(), "journal");
  }

  public Path receipts() {
    return new Path(own(), "loads");
  }

  public Path checkpoints() {
    return new Path(own(), "checkpoints");
  }

  public Path staging() {
    return new Path(own(), "staging");
  }

  /** Makes those of Forager's own folders that are missing, so that they outlast a crash. */
  public void makeOwn(Disk disk, FolderPermissions access) throws IOException {
    for (Path folder : List.of(own(), journal(), receipts(), checkpoints(), staging())) {
      access.makeFolder(disk, folder);
    }
    disk.sync(List.of(path, own()));
  }

  public Path partition(String name) {
    return name.isEmpty() ? path : Storage.child(path, name);
  }

  /** Relative where it can be, so that an entry outlives a move of the table's folder. */
  public String store(Path file) {
    String text = file.toString();
    return isWithin(file, path)
        ? RELATIVE + text.substring(Math.min(text.length(), path.toString().length() + 1))
        : text;
  }

  public Path resolve(String stored) {
    return stored.startsWith(RELATIVE)
        ? partition(stored.substring(RELATIVE.length()))
        : new Path(stored);
  }

  public static boolean isWithin(Path file, Path folder) {
    return (file + "/").startsWith(folder + "/");
  }

  /** Whether the name is that of a folder of Forager's own. */
  public static boolean isOwn(String name) {
    return Stream.of(JournalFormat.values()).anyMatch(format -> name.startsWith(format.folder()));
  }

  /** Whether a reader of a folder would read the file at this path within it. */
  public static boolean isVisible(String path) {
    return Stream.of(path.split("/")).noneMatch(Storage::isHidden);
  }

  /** The files that a reader of the folder would read, by their paths within it. */
  public static SortedMap<String, FileStatus> visibleFiles(Disk disk, Path folder)
      throws IOException {
    return files(disk, folder, Storage::isHidden);
  }

  /** A link to a folder counts as a file, so that what it leads to is never removed. */
  public static SortedMap<String, FileStatus> files(
      Disk disk, Path folder, Predicate<String> ignored) throws IOException {
    SortedMap<String, FileStatus> found = new TreeMap<>();
    for (FileStatus child : disk.list(folder)) {
      String name = child.getPath().getName();
      if (ignored.test(name)) {
        continue;
      }
      if (child.isDirectory() && !disk.isLink(child.getPath())) {
        files(disk, child.getPath(), ignored)
            .forEach((inner, file) -> found.put(name + "/" + inner, file));
      } else {
        found.put(name, child);
      }
    }
    return found;
  }

  /** Hive's name for the nth file of one name. It keeps the extension that names the codec. */
  private static String copyName(String name, int copy) {
    int dot = name.lastIndexOf('.');
    int end = dot > 0 ? dot : name.length();
    return copy == 0 ? name : name.substring(0, end) + "_copy_" + copy + name.substring(end);
  }

  /** The name, or the first of its {@link #copyName}s that is not taken. */
  public static String freeName(String name, Predicate<String> taken) {
    int copy = 0;
    while (taken.test(copyName(name, copy))) {
      copy++;
    }
    return copyName(name, copy);
  }
}
