package dev.forager.table.hive.commit;

import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.plan.Source;
import dev.forager.source.lines.WrittenFiles;
import dev.forager.storage.Storage;
import dev.forager.storage.disk.Disk;
import dev.forager.table.hive.journal.Claim;
import dev.forager.table.hive.journal.Claims;
import dev.forager.table.hive.journal.JournalFormat;
import dev.forager.table.hive.journal.TableFolder;
import dev.forager.table.hive.journal.TableSite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * What an {@code INSERT OVERWRITE DIRECTORY} may replace. Hive empties whatever folder it is given,
 * so a slip in the path can cost a home directory.
 */
public final class ExportedFiles {
  /**
   * Strict enough that a name such as {@code 202403_1.csv} or {@code part-list.txt} is a user's.
   */
  private static final Pattern ENGINE_FILE =
      Pattern.compile(
          "0\\d{5}_\\d+(_copy_\\d+)*(\\..+)?|part-([mr]-)?\\d{5}([-._].+)?|_SUCCESS|(_common)?_metadata");

  private static final Pattern CHECKSUM = Pattern.compile("^\\.(.+)\\.crc$");

  /** Stands for the files that the export will write. */
  private static final String NEW_FILE = "part-00000";

  private ExportedFiles() {}

  /**
   * Refuses a folder that holds anything else, that the sources read, or whose files are a table's.
   */
  public static void check(TableSite site, List<Source> sources) throws IOException {
    List<String> old = list(site).keySet().stream().filter(TableFolder::isVisible).toList();
    Path real = Claims.real(site.disk(), site.folder().path());
    Claims inputs = new Claims(site.disk());
    for (Claim claim : sources.stream().flatMap(Claim::of).toList()) {
      for (Path path : claim.paths(site.configuration())) {
        inputs.addAllRead(claim, path);
      }
    }
    List<String> touched = new ArrayList<>(old);
    touched.add(NEW_FILE);
    Optional<Claim> source = reader(inputs, real, touched);
    if (source.isPresent()) {
      throw refusal(site, "the statement reads it, as " + source.get(), "Export to another folder");
    }
    if (!old.isEmpty()) {
      NestedLocations tables =
          new NestedLocations(
              site, NestedLocations.temporary(site.catalog(), site.folder().name()));
      Optional<Claim> owner = reader(tables.read(), real, old);
      if (owner.isPresent()) {
        throw refusal(
            site,
            "its files are the rows of " + owner.get(),
            "Export to another folder, or replace those rows with INSERT OVERWRITE TABLE");
      }
    }
  }

  /**
   * All the files in the folder, by name. It refuses a folder that holds any but engines' output.
   */
  static SortedMap<String, FileStatus> list(TableSite site) throws IOException {
    Disk disk = site.disk();
    if (disk.status(site.folder().path()).filter(FileStatus::isFile).isPresent()) {
      throw refusal(site, "it is a file", "Name a folder");
    }
    SortedMap<String, FileStatus> files = new TreeMap<>();
    disk.list(site.folder().path()).forEach(file -> files.put(file.getPath().getName(), file));
    files.keySet().removeIf(name -> name.startsWith(JournalFormat.EXPORT.folder()));
    if (files.keySet().stream().anyMatch(TableFolder::isOwn)) {
      throw refusal(
          site,
          "it is the folder of a table that Forager has loaded",
          "Export to another folder, or replace the table's rows with INSERT OVERWRITE TABLE");
    }
    for (FileStatus file : files.values()) {
      String name = CHECKSUM.matcher(file.getPath().getName()).replaceFirst("$1");
      if (file.isDirectory()
          || disk.isLink(file.getPath())
          || !(ENGINE_FILE.matcher(name).matches() || WrittenFiles.isName(name))) {
        throw refusal(
            site,
            "it holds %s, which is not a file that a query wrote"
                .formatted(Printable.of(file.getPath().getName())),
            "Move that away, or export to a new folder");
      }
    }
    return files;
  }

  private static Optional<Claim> reader(Claims claims, Path folder, List<String> names) {
    return names.stream()
        .flatMap(name -> claims.reader(Storage.child(folder, name)).stream())
        .findFirst();
  }

  private static ForagerException refusal(TableSite site, String cause, String remedy) {
    return new ForagerException(
        "Cannot overwrite %s: %s. Nothing was changed. %s."
            .formatted(site.folder().name(), cause, remedy));
  }
}
