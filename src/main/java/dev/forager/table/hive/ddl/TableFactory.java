package dev.forager.table.hive.ddl;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Tables;
import dev.forager.catalog.TextLimits;
import dev.forager.catalog.memory.SessionCatalog;
import dev.forager.error.UsageException;
import dev.forager.format.registry.FileFormat;
import dev.forager.format.registry.FormatProperties;
import dev.forager.format.registry.RowFormat;
import dev.forager.plan.Column;
import dev.forager.plan.Settings;
import dev.forager.plan.TableName;
import dev.forager.plan.ddl.StoredAs;
import dev.forager.plan.ddl.TableDefinition;
import dev.forager.storage.HadoopUser;
import dev.forager.storage.Storage;
import dev.forager.table.hive.partition.BucketLayouts;
import dev.forager.table.hive.partition.PartitionValues;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.serde.serdeConstants;

/** Makes the metastore's record of a new table, as Hive 4 would store it. */
record TableFactory(Catalog catalog, Folders folders, String currentDatabase, Settings settings) {
  /** Without a LOCATION, an external or temporary table has none yet: the catalog gives it one. */
  Table declared(TableDefinition definition) {
    Table table = withoutColumns(definition);
    if (definition.like() == null) {
      table.getSd().setCols(FieldSchemas.of(definition.columns()));
      table.setPartitionKeys(FieldSchemas.of(definition.partitionKeys()));
    }
    if (table.getSd().getColsSize() == 0) {
      table.getSd().setCols(SerDes.columns(table, folders.configuration()));
    }
    applyBuckets(definition, table);
    return table;
  }

  /** The table of a CREATE TABLE AS, with its location. */
  Table selected(TableDefinition definition, List<Column> columns) {
    List<FieldSchema> fields = new ArrayList<>();
    for (Column column : columns) {
      if (Pattern.compile("(^|[<,:])void($|[>,])").matcher(column.type()).find()) {
        throw new UsageException(
            "Cannot create the column %s: a bare NULL has no type. Write CAST(NULL AS string)."
                .formatted(column.name()));
      }
      fields.add(new FieldSchema(column.name().toLowerCase(Locale.ROOT), column.type(), null));
    }
    FieldSchemas.checkNames(fields, List.of());
    List<FieldSchema> keys = new ArrayList<>();
    for (String name : definition.keyNames()) {
      FieldSchema key =
          fields.stream()
              .filter(field -> field.getName().equals(name))
              .filter(field -> fields.size() > 1 && PartitionValues.takes(field.getType()))
              .findFirst()
              .orElseThrow(() ->
                  new UsageException(
                      ("Cannot partition by %s: it must be a column of the query, of a simple"
                              + " type, and not the only one left.")
                          .formatted(name)));
      fields.remove(key);
      keys.add(key);
    }
    Table table = withoutColumns(definition);
    table.getSd().setCols(fields);
    table.setPartitionKeys(keys);
    applyBuckets(definition, table);
    if (!table.getSd().isSetLocation()) {
      table.getSd().setLocation(defaultLocation(table));
    }
    if (!table.isTemporary()) {
      TextLimits.check(table);
    }
    return table;
  }

  private String defaultLocation(Table table) {
    Database database =
        catalog.database(table.getDbName()).orElseThrow(() -> Tables.noDatabase(table.getDbName()));
    return table.isTemporary() && catalog instanceof SessionCatalog session
        ? session.scratchLocation(database, table.getTableName())
        : Storage.child(new Path(catalog.tablesFolder(database)), table.getTableName()).toString();
  }

  private static void applyBuckets(TableDefinition definition, Table table) {
    if (definition.buckets() != null) {
      BucketEditor.store(definition.buckets(), table);
    }
  }

  /** What the record of a table and that of a view start from. */
  static Table blank(TableName name) {
    Table table = new Table();
    table.setDbName(name.database());
    table.setTableName(name.table());
    table.setOwner(HadoopUser.name());
    table.setCreateTime((int) Instant.now().getEpochSecond());
    table.setParameters(new HashMap<>(Map.of(BucketLayouts.VERSION, "2")));
    StorageDescriptor storage = new StorageDescriptor();
    storage.setSerdeInfo(new SerDeInfo(null, null, new HashMap<>()));
    storage.setNumBuckets(-1);
    storage.setBucketCols(new ArrayList<>());
    storage.setSortCols(new ArrayList<>());
    storage.setParameters(new HashMap<>());
    table.setSd(storage);
    return table;
  }

  private Table withoutColumns(TableDefinition definition) {
    Table table = blank(definition.name().resolve(currentDatabase));
    table.setTemporary(definition.temporary());
    setDefaultFormat(table.getSd());
    if (definition.like() != null) {
      copyLayout(Tables.require(catalog, definition.like().resolve(currentDatabase)), table);
    }
    table.getParameters().putAll(definition.properties());
    applyFormat(definition, table);
    if (definition.location() != null) {
      table
          .getSd()
          .setLocation(
              definition.temporary()
                  ? folders.qualify(definition.location())
                  : folders.qualifyFolder(definition.location()));
    }
    markOwnership(definition, table);
    return table;
  }

  private void setDefaultFormat(StorageDescriptor storage) {
    String key = "hive.default.fileformat";
    StoredAs format =
        FileFormat.storedAs(settings.text(key).orElse("textfile"))
            .orElseThrow(() -> settings.invalid(key, FileFormat.STORED_AS_NAMES));
    storage.getSerdeInfo().putToParameters(serdeConstants.SERIALIZATION_FORMAT, "1");
    setFormat(storage, format);
  }

  private static void copyLayout(Table model, Table table) {
    Tables.checkPlain(model);
    table.setSd(model.getSd());
    table.getSd().unsetLocation();
    table.setPartitionKeys(model.getPartitionKeys());
    model
        .getParameters()
        .forEach((key, value) -> {
          if (FormatProperties.belongsToFormat(key)) {
            table.putToParameters(key, value);
          }
        });
  }

  private void applyFormat(TableDefinition definition, Table table) {
    SerDeInfo serde = table.getSd().getSerdeInfo();
    StoredAs format = definition.fileFormat();
    if (format != null) {
      SerDes.checkPresent(format.input());
      SerDes.checkPresent(format.output());
      setFormat(table.getSd(), format);
    }
    if (definition.serde() != null) {
      SerDes.checkPresent(definition.serde());
      serde.setSerializationLib(definition.serde());
    }
    serde.getParameters().putAll(definition.serdeProperties());
    SerDes.fitToDelimiter(serde);
    if (RowFormat.of(serde.getSerializationLib()) == RowFormat.ORC
        && !serde.getParameters().containsKey("orc.compress")) {
      // Stored, so that Hive compresses what it writes to the table in the same way.
      String codec =
          settings
              .text("orc.compress")
              .or(() -> settings.text("hive.exec.orc.default.compress"))
              .orElse("SNAPPY");
      table.getParameters().putIfAbsent("orc.compress", codec);
    }
  }

  static void setFormat(StorageDescriptor storage, StoredAs format) {
    storage.setInputFormat(format.input());
    storage.setOutputFormat(format.output());
    storage.getSerdeInfo().setSerializationLib(format.serde());
  }

  /**
   * In Hive 4 a table without EXTERNAL is an external table that is purged when dropped. Here it is
   * purged only if its folder is its own: files that were there before it are somebody's input.
   */
  private void markOwnership(TableDefinition definition, Table table) {
    Map<String, String> properties = table.getParameters();
    boolean external = definition.external() || Boolean.parseBoolean(properties.get("EXTERNAL"));
    // Left to itself, the server might choose another folder than the one that is looked into.
    if (!external
        && !table.getSd().isSetLocation()
        && !table.isTemporary()
        && !SessionCatalog.isPreview(catalog)) {
      table.getSd().setLocation(defaultLocation(table));
    }
    if (!external && startsEmpty(table)) {
      properties.put(Tables.TRANSLATED, "TRUE");
      properties.putIfAbsent(Tables.PURGE, "TRUE");
    }
    properties.put("EXTERNAL", "TRUE");
    table.setTableType(TableType.EXTERNAL_TABLE.name());
  }

  /** A table that has no location by now gets a new scratch folder. */
  private boolean startsEmpty(Table table) {
    return !table.getSd().isSetLocation()
        || (!table.isTemporary() && folders.isUnused(table.getSd().getLocation()));
  }
}
