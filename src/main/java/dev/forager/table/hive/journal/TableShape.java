package dev.forager.table.hive.journal;

import dev.forager.catalog.Tables;
import dev.forager.format.registry.FileFormat;
import dev.forager.format.registry.FormatProperties;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Target;
import dev.forager.storage.Storage;
import dev.forager.table.hive.partition.BucketLayouts;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.hadoop.hive.metastore.api.Table;

/**
 * Tells whether files that were written for a table still suit it.
 *
 * @param created the table's creation time, which tells it from a later one of its name
 * @param layout a digest of its location, columns, format and buckets
 */
public record TableShape(int created, String layout) {
  public static TableShape of(Table table) {
    Descriptor descriptor = Tables.descriptor(table);
    StringBuilder layout = new StringBuilder(descriptor.location()).append(format(descriptor));
    for (var columns : List.of(descriptor.columns(), Tables.partitionKeys(table))) {
      columns.forEach(column -> layout.append(column.name() + " " + column.type() + ","));
      layout.append(';');
    }
    String buckets = BucketLayouts.layout(table.getSd());
    if (!buckets.isEmpty()) {
      layout.append(buckets).append(descriptor.properties().get("bucketing_version"));
    }
    return new TableShape(table.getCreateTime(), Storage.digest(layout.toString()));
  }

  /** Whether the target was planned from the table as it is. */
  public static boolean suits(Table table, Target target) {
    Descriptor now = Tables.descriptor(table);
    Descriptor planned = target.descriptor();
    return now.location().equals(planned.location())
        && now.columns().equals(planned.columns())
        && now.inputFormat().equals(planned.inputFormat())
        && Tables.partitionKeys(table).equals(target.partitionKeys())
        && Objects.equals(BucketLayouts.of(table), target.bucketing());
  }

  public static boolean sameLayout(Descriptor one, Descriptor other) {
    return one.columns().equals(other.columns()) && format(one).equals(format(other));
  }

  /** Equal for two descriptors if each reads the other's files, their columns aside. */
  public static String format(Descriptor descriptor) {
    Map<String, String> text = new TreeMap<>(descriptor.properties());
    text.keySet()
        .removeIf(key ->
            !FormatProperties.shapesText(key)
                || FileFormat.expectedBy(descriptor.inputFormat()).describesItself());
    return descriptor.serde() + " " + descriptor.inputFormat() + " " + text;
  }
}
