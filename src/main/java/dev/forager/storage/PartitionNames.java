package dev.forager.storage;

import dev.forager.plan.Column;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.metastore.utils.FileUtils;

/** Partition names such as {@code month=03/day=01}, which are folder names too. */
public final class PartitionNames {
  /** The value that stands for NULL and for the empty string. */
  public static final String DEFAULT_VALUE = "__HIVE_DEFAULT_PARTITION__";

  private PartitionNames() {}

  /** The escaped name. Fewer values than keys give the name of a parent folder. */
  public static String name(List<Column> keys, List<String> values) {
    return FileUtils.makePartName(
        keys.subList(0, values.size()).stream().map(Column::name).toList(), values);
  }

  /** The unescaped values in a name; none in the empty name. */
  public static List<String> values(String name) {
    if (name.isEmpty()) {
      return List.of();
    }
    return Arrays.stream(name.split("/"))
        .map(part -> FileUtils.unescapePathName(part.substring(part.indexOf('=') + 1)))
        .toList();
  }
}
