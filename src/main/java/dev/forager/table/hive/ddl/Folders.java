package dev.forager.table.hive.ddl;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Tables;
import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.plan.TableName;
import dev.forager.storage.Storage;
import dev.forager.table.hive.journal.JournalFormat;
import dev.forager.table.hive.journal.TableFolder;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;

/** Looks at the folders of databases, tables and partitions. */
record Folders(Configuration configuration) {
  /** Whether the location is the folder or lies below it. */
  static boolean holds(String folder, String location) {
    return (new Path(location) + "/").startsWith(new Path(folder) + "/");
  }

  String qualify(String userPath) {
    return Storage.qualify(userPath, configuration);
  }

  /** The full path for a LOCATION that goes into the metastore, where only a folder will do. */
  String qualifyFolder(String userPath) {
    Path path = new Path(qualify(userPath));
    boolean exists = exists(path.toString());
    if (exists ? isFile(path) : path.toUri().getPath().matches(".*[*?].*")) {
      throw new ForagerException(
          ("Cannot use %s as a location: it must be a folder. Name the folder around the files, or"
                  + " use CREATE TEMPORARY TABLE, whose LOCATION may be a file or a glob.")
              .formatted(Printable.of(userPath)));
    }
    return path.toString();
  }

  /** As in Hive, a partition's relative location starts from its table's folder. */
  String partitionLocation(Table table, String written) {
    return locationFor(
        table,
        written.matches("(?s)/.*|[a-zA-Z][\\w+.-]*:/.*|")
            ? written
            : table.getSd().getLocation() + "/" + written);
  }

  String locationFor(Table table, String userPath) {
    return table.isTemporary() ? qualify(userPath) : qualifyFolder(userPath);
  }

  boolean exists(String location) {
    Path path = new Path(location);
    try {
      return Storage.fileSystem(path, configuration).exists(path);
    } catch (IOException e) {
      throw unreadable(path, e);
    }
  }

  /** What Hive sees in the folder, sorted; nothing if the folder is missing. */
  List<FileStatus> visibleIn(String location) {
    return list(new Path(location)).stream()
        .filter(entry -> !entry.getPath().getName().matches("(?s)[_.].*"))
        .toList();
  }

  /**
   * Whether the table's files were made to fit its record. Other files are somebody's input, which
   * a changed record may describe better.
   */
  boolean wereWrittenFor(Table table) {
    return Tables.ownsFiles(table)
        || (!table.isTemporary() && hasJournal(table.getSd().getLocation()));
  }

  boolean hasJournal(String location) {
    return ownFolders(location).anyMatch(folder -> exists(folder.journal().toString()));
  }

  /**
   * The names of the files in which incremental loads into the folder have noted what they read.
   */
  List<String> checkpointsIn(String location) {
    return ownFolders(location)
        .flatMap(folder -> list(folder.checkpoints()).stream())
        .map(file -> file.getPath().getName())
        .toList();
  }

  private static Stream<TableFolder> ownFolders(String location) {
    return Stream.of(JournalFormat.values())
        .map(format -> new TableFolder(new TableName("", ""), new Path(location), format));
  }

  /** Whether the table or any of its partitions has a file or folder that Hive would see. */
  boolean holdsData(Catalog catalog, Table table) {
    return table.getPartitionKeysSize() == 0
        ? holdsData(table.getSd())
        : Tables.partitions(catalog, table).stream().anyMatch(each -> holdsData(each.getSd()));
  }

  /** A temporary table's location may be a glob, which counts as data. */
  boolean holdsData(StorageDescriptor storage) {
    String location = storage.getLocation();
    return location.matches("(?s).*[*?{].*") || !visibleIn(location).isEmpty();
  }

  /** Whether the folder is missing, or holds nothing but what an earlier load of ours left. */
  boolean isUnused(String location) {
    return list(new Path(location)).stream()
        .allMatch(entry -> entry.getPath().getName().matches("[._]forager"));
  }

  void removeIfEmpty(String location) {
    Path folder = new Path(location);
    try {
      if (list(folder).isEmpty()) {
        Storage.fileSystem(folder, configuration).delete(folder, false);
      }
    } catch (IOException e) {
      throw new ForagerException("Cannot remove the folder " + folder + ": " + e.getMessage(), e);
    }
  }

  private boolean isFile(Path path) {
    try {
      return Storage.fileSystem(path, configuration).getFileStatus(path).isFile();
    } catch (IOException e) {
      throw unreadable(path, e);
    }
  }

  private List<FileStatus> list(Path folder) {
    try {
      return Arrays.stream(Storage.fileSystem(folder, configuration).listStatus(folder))
          .sorted()
          .toList();
    } catch (FileNotFoundException e) {
      return List.of();
    } catch (IOException e) {
      throw unreadable(folder, e);
    }
  }

  private static ForagerException unreadable(Path path, IOException failure) {
    return new ForagerException(
        "Cannot read " + Printable.of(path + ": " + failure.getMessage()), failure);
  }
}
