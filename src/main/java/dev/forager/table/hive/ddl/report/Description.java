package dev.forager.table.hive.ddl.report;

import dev.forager.catalog.Views;
import dev.forager.error.Printable;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** The lines of DESCRIBE, laid out as Hive's command line does, since scripts cut them up. */
final class Description {
  private static final String BLANK_CELLS = "\t \t ";

  private final List<String> lines = new ArrayList<>();

  private Description() {}

  static List<String> brief(Table table, StorageDescriptor storage) {
    Description description = new Description();
    description.columns(storage.getCols());
    description.columns(table.getPartitionKeys());
    description.partitionKeys(table);
    return description.lines;
  }

  static List<String> formatted(Table table, ZoneId zone) {
    Description description = new Description();
    description.start(table, table.getSd(), "# Detailed Table Information");
    description.fact("Database:", table.getDbName());
    description.fact("OwnerType:", Objects.requireNonNullElse(table.getOwnerType(), "USER"));
    description.fact("Owner:", table.getOwner());
    description.times(table.getCreateTime(), table.getLastAccessTime(), zone);
    description.fact("Retention:", table.getRetention());
    if (!Views.isView(table)) {
      description.fact("Location:", table.getSd().getLocation());
    }
    description.fact("Table Type:", table.getTableType());
    description.properties("Table Parameters:", table.getParameters());
    description.storage(table.getSd());
    if (Views.isView(table)) {
      description.section("# View Information");
      description.fact("Original Query:", table.getViewOriginalText());
      description.fact("Expanded Query:", table.getViewExpandedText());
    }
    return description.lines;
  }

  static List<String> formatted(Table table, Partition partition, ZoneId zone) {
    Description description = new Description();
    description.start(table, partition.getSd(), "# Detailed Partition Information");
    description.fact("Partition Value:", partition.getValues());
    description.fact("Database:", table.getDbName());
    description.fact("Table:", table.getTableName());
    description.times(partition.getCreateTime(), partition.getLastAccessTime(), zone);
    description.fact("Location:", partition.getSd().getLocation());
    description.properties("Partition Parameters:", partition.getParameters());
    description.storage(partition.getSd());
    return description.lines;
  }

  private void start(Table table, StorageDescriptor storage, String heading) {
    columnHeadings();
    columns(storage.getCols());
    partitionKeys(table);
    section(heading);
  }

  private void partitionKeys(Table table) {
    if (table.getPartitionKeysSize() > 0) {
      section("# Partition Information");
      columnHeadings();
      columns(table.getPartitionKeys());
    }
  }

  private void storage(StorageDescriptor storage) {
    section("# Storage Information");
    fact("SerDe Library:", storage.getSerdeInfo().getSerializationLib());
    fact("InputFormat:", storage.getInputFormat());
    fact("OutputFormat:", storage.getOutputFormat());
    fact("Compressed:", storage.isCompressed() ? "Yes" : "No");
    fact("Num Buckets:", storage.getNumBuckets());
    fact("Bucket Columns:", storage.getBucketCols());
    fact("Sort Columns:", storage.getSortCols());
    properties("Storage Desc Params:", storage.getSerdeInfo().getParameters());
  }

  private void columnHeadings() {
    lines.add("# " + cell("col_name") + "\t" + cell("data_type") + "\t" + cell("comment"));
  }

  private void columns(List<FieldSchema> columns) {
    for (FieldSchema column : columns) {
      String comment = Objects.requireNonNullElse(column.getComment(), "");
      lines.add(cell(column.getName()) + "\t" + cell(column.getType()) + "\t" + cell(comment));
    }
  }

  private void section(String heading) {
    lines.add(BLANK_CELLS);
    lines.add(heading + BLANK_CELLS);
  }

  private void times(int created, int accessed, ZoneId zone) {
    fact("CreateTime:", time(created, zone));
    fact("LastAccessTime:", time(accessed, zone));
  }

  private void fact(String label, @Nullable Object value) {
    lines.add(cell(label) + "\t" + cell(String.valueOf(value)) + "\t ");
  }

  private void properties(String heading, Map<String, String> properties) {
    if (!properties.isEmpty()) {
      lines.add(heading + BLANK_CELLS);
      new TreeMap<>(properties)
          .forEach((key, value) -> {
            String escaped = String.valueOf(value).replace("\\", "\\\\").replace("\"", "\\\"");
            lines.add("\t" + cell(key) + "\t" + cell(escaped));
          });
    }
  }

  private static String time(int seconds, ZoneId zone) {
    return seconds == 0
        ? "UNKNOWN"
        : DateTimeFormatter.ofPattern("EEE MMM dd HH:mm:ss zzz uuuu", Locale.US)
            .format(Instant.ofEpochSecond(seconds).atZone(zone));
  }

  static String cell(String text) {
    return "%-20s".formatted(Printable.of(text));
  }
}
