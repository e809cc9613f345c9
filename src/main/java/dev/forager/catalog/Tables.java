package dev.forager.catalog;

import dev.forager.error.ForagerException;
import dev.forager.plan.Column;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Source;
import dev.forager.plan.TableName;
import dev.forager.plan.Target;
import dev.forager.storage.PartitionNames;
import dev.forager.storage.Storage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** Reads the metastore's records of tables, and turns them into the descriptions of a plan. */
public final class Tables {
  /** The property that makes an external table own its files. */
  public static final String PURGE = "external.table.purge";

  /** The property by which Hive 4 marks a table that was created without EXTERNAL. */
  public static final String TRANSLATED = "TRANSLATED_TO_EXTERNAL";

  /** Properties that change with the rows, and say nothing about how to read them. */
  public static final Set<String> STATISTICS =
      Set.of(
          "COLUMN_STATS_ACCURATE",
          "numFiles",
          "numFilesErasureCoded",
          "numRows",
          "rawDataSize",
          "totalSize",
          "transient_lastDdlTime");

  private Tables() {}

  public static TableName name(Table table) {
    return new TableName(table.getDbName(), table.getTableName());
  }

  /** The table, or a failure that says whether it or its database is missing. */
  public static Table require(Catalog catalog, TableName name) {
    return catalog.table(name).orElseThrow(() -> Databases.noTable(catalog, name));
  }

  public static ForagerException noDatabase(String name) {
    return new ForagerException(
        "Cannot find database " + name + ". SHOW DATABASES lists those that exist.");
  }

  public static boolean isTemporary(Table table) {
    return table.isTemporary();
  }

  /** Whether dropping or truncating the table deletes its files. */
  public static boolean ownsFiles(Table table) {
    return "MANAGED_TABLE".equals(table.getTableType())
        ? !isSet(table, "EXTERNAL")
        : isSet(table, PURGE);
  }

  /** Whether the table's rows are simply the files in its folders. */
  public static boolean isPlain(Table table) {
    return unsupportedKind(table) == null;
  }

  /** Refuses a table that is not plain, naming its kind. */
  public static void checkPlain(Table table) {
    if (Views.isView(table)) {
      throw new ForagerException(
          "Cannot use %s as a table: it is a view, which holds no rows. Name a table that it reads, or use ALTER VIEW or DROP VIEW."
              .formatted(name(table)));
    }
    String kind = unsupportedKind(table);
    if (kind != null) {
      throw new ForagerException(
          "Cannot use %s: it is %s, which Forager does not support. Use a plain table."
              .formatted(name(table), kind));
    }
  }

  private static @Nullable String unsupportedKind(Table table) {
    Map<String, String> parameters = orEmpty(table.getParameters());
    StorageDescriptor storage = table.getSd();
    if (String.valueOf(table.getTableType()).endsWith("_VIEW")) {
      return "a materialized view";
    } else if (isSet(table, "transactional")) {
      return "an ACID (transactional) table";
    } else if ("iceberg".equalsIgnoreCase(parameters.get("table_type"))) {
      return "an Iceberg table";
    } else if (parameters.containsKey("storage_handler")) {
      return "stored by " + parameters.get("storage_handler");
    } else if ("delta".equalsIgnoreCase(parameters.get("spark.sql.sources.provider"))) {
      return "a Delta table";

    } else if (storage.isStoredAsSubDirectories()) {
      return "a skewed table";
    }
    return null;
  }

  /** The table with the named partitions, in the order of their names. */
  public static Source source(Catalog catalog, Table table, List<String> partitions) {
    checkPlain(table);
    TableName name = name(table);
    List<Column> keys = partitionKeys(table);
    List<Source.Part> parts =
        keys.isEmpty()
            ? List.of(new Source.Part(List.of(), descriptor(table)))
            : catalog.partitions(name, partitions).stream()
                .map(each -> Map.entry(PartitionNames.name(keys, each.getValues()), each))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .map(each -> part(table, each))
                .toList();
    return new Source(name, columns(table.getSd().getCols()), keys, parts, isTemporary(table));
  }

  private static Source.Part part(Table table, Partition partition) {
    Descriptor descriptor = descriptor(table, partition);
    Map<String, String> ofTable = orEmpty(table.getSd().getSerdeInfo().getParameters());
    List<String> own =
        ofTable.keySet().stream()
            .filter(key -> !orEmpty(table.getParameters()).containsKey(key))
            .filter(key ->
                !Objects.requireNonNullElse(ofTable.get(key), "")
                    .equals(descriptor.properties().get(key)))
            .sorted()
            .toList();
    return new Source.Part(partition.getValues(), descriptor, own);
  }

  public static Target target(Table table, List<String> staticValues, Target.Mode mode) {
    checkPlain(table);
    return new Target(
        name(table),
        descriptor(table),
        partitionKeys(table),
        staticValues,
        mode,
        isTemporary(table));
  }

  /** As in Hive, a table property wins over a SerDe property of the same name. */
  public static Descriptor descriptor(Table table) {
    return descriptor(table, table.getSd(), Map.of());
  }

  /** A partition has its own format and columns, and the table's properties where it has none. */
  public static Descriptor descriptor(Table table, Partition partition) {
    return descriptor(table, partition.getSd(), orEmpty(partition.getParameters()));
  }

  private static Descriptor descriptor(
      Table table, StorageDescriptor storage, Map<String, String> own) {
    Map<String, String> properties = new HashMap<>();
    properties.putAll(orEmpty(table.getSd().getSerdeInfo().getParameters()));
    properties.putAll(orEmpty(storage.getSerdeInfo().getParameters()));
    properties.putAll(orEmpty(table.getParameters()));
    properties.putAll(own);
    properties.keySet().removeAll(STATISTICS);
    // Oracle stores an empty string as NULL.
    properties.replaceAll((key, value) -> Objects.requireNonNullElse(value, ""));
    return new Descriptor(
        new Path(storage.getLocation()).toString(),
        columns(storage.getColsSize() > 0 ? storage.getCols() : table.getSd().getCols()),
        storage.getSerdeInfo().getSerializationLib(),
        storage.getInputFormat(),
        storage.getOutputFormat(),
        properties);
  }

  /** The columns, and then the partition keys. */
  public static List<Column> allColumns(Table table) {
    return Stream.concat(columns(table.getSd().getCols()).stream(), partitionKeys(table).stream())
        .toList();
  }

  public static List<Column> partitionKeys(Table table) {
    return columns(table.getPartitionKeys());
  }

  public static List<Column> columns(@Nullable List<FieldSchema> fields) {
    return fields == null
        ? List.of()
        : fields.stream().map(field -> new Column(field.getName(), field.getType())).toList();
  }

  /** All of the table's partitions; none if it has no keys. */
  public static List<Partition> partitions(Catalog catalog, Table table) {
    return table.getPartitionKeysSize() == 0
        ? List.of()
        : catalog.partitions(name(table), catalog.partitionNames(name(table)));
  }

  /** An unsaved partition in the table's format, in the folder that Hive would give it. */
  public static Partition newPartition(Table table, List<String> values) {
    StorageDescriptor storage = table.getSd().deepCopy();
    String name = PartitionNames.name(partitionKeys(table), values);
    storage.setLocation(Storage.child(new Path(storage.getLocation()), name).toString());
    return new Partition(
        new ArrayList<>(values),
        table.getDbName(),
        table.getTableName(),
        0,
        0,
        storage,
        new HashMap<>());
  }

  private static boolean isSet(Table table, String property) {
    return Boolean.parseBoolean(orEmpty(table.getParameters()).get(property));
  }

  private static Map<String, String> orEmpty(@Nullable Map<String, String> map) {
    return map == null ? Map.of() : map;
  }
}
