package dev.forager.table.hive.journal;

import dev.forager.catalog.Tables;
import dev.forager.error.Printable;
import dev.forager.plan.Source;
import dev.forager.storage.PartitionNames;
import dev.forager.storage.Storage;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;

/**
 * A location whose files are not the statement's to remove.
 *
 * @param kind the words before the name in a message, such as {@code partition k=1 of}
 * @param name that of the table or the database
 * @param pattern whether the location may be a glob, as a temporary table's may
 */
public record Claim(String kind, String name, String location, boolean pattern) {
  public static Claim of(Table table) {
    return new Claim(
        "table",
        Tables.name(table).toString(),
        table.getSd().getLocation(),
        Tables.isTemporary(table));
  }

  public static Claim of(Table table, Partition partition) {
    return new Claim(
        "partition "
            + PartitionNames.name(Tables.partitionKeys(table), partition.getValues())
            + " of",
        Tables.name(table).toString(),
        partition.getSd().getLocation(),
        Tables.isTemporary(table));
  }

  public static Stream<Claim> of(Source source) {
    return source.parts().stream()
        .map(part ->
            new Claim(
                "table",
                source.name().toString(),
                part.descriptor().location(),
                source.temporary()));
  }

  /** The files and folders that it names. */
  public List<Path> paths(Configuration configuration) throws IOException {
    Path path = new Path(location);
    if (!pattern) {
      return List.of(path);
    }
    return Storage.glob(path, configuration).stream()
        .map(FileStatus::getPath)
        .filter(
            match -> !Storage.isHidden(match.getName()) || match.getName().equals(path.getName()))
        .toList();
  }

  @Override
  public String toString() {
    return Printable.of(kind + " " + name + " (" + location + ")");
  }
}
