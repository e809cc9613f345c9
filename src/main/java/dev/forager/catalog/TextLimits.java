package dev.forager.catalog;

import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/**
 * The texts of a record that are longer than Hive's own schema holds. A server's error names
 * neither the text nor its owner. A site may have widened its schema, so the server has the last
 * word wherever it can be asked in time.
 */
public final class TextLimits {
  private static final int SHORT = 128;
  private static final int KEY = 256;
  private static final int NAME = 767;
  private static final int LONG = 4000;
  private static final int VALUE = 32672;

  private final List<String> faults = new ArrayList<>();

  private TextLimits() {}

  /**
   * For a table that is created only after its load is committed, when a refusal comes too late.
   */
  public static void check(Table table) {
    Optional<String> fault = of(table).fault();
    if (fault.isPresent()) {
      throw new ForagerException(
          "Cannot create table %s: %s.".formatted(Tables.name(table), fault.get()));
    }
  }

  static TextLimits of(Database database) {
    TextLimits limits = new TextLimits();
    limits.text("its comment", database.getDescription(), LONG);
    limits.text("its location", database.getLocationUri(), LONG);
    limits.properties(database.getParameters(), 180, LONG);
    return limits;
  }

  static TextLimits of(Table table) {
    TextLimits limits = new TextLimits();
    limits.storage(table.getSd());
    limits.fields("partition key", table.getPartitionKeys(), SHORT, NAME, LONG);
    limits.properties(table.getParameters(), KEY, VALUE);
    return limits;
  }

  static TextLimits of(List<Partition> partitions) {
    TextLimits limits = new TextLimits();
    for (Partition partition : partitions) {
      partition.getValues().forEach(value -> limits.text("the value " + shown(value), value, KEY));
      limits.storage(partition.getSd());
      limits.properties(partition.getParameters(), KEY, VALUE);
    }
    return limits;
  }

  static TextLimits of(Function function) {
    TextLimits limits = new TextLimits();
    limits.text("its name", function.getFunctionName(), SHORT);
    limits.text("its class's name", function.getClassName(), LONG);
    if (function.isSetResourceUris()) {
      function
          .getResourceUris()
          .forEach(each -> limits.text("the path " + shown(each.getUri()), each.getUri(), LONG));
    }
    return limits;
  }

  Optional<String> fault() {
    return faults.stream().findFirst();
  }

  private void storage(StorageDescriptor storage) {
    text("its location", storage.getLocation(), LONG);
    fields("column", storage.getCols(), NAME, VALUE, KEY);
    properties(storage.getSerdeInfo().getParameters(), KEY, VALUE);
  }

  private void fields(
      String kind, @Nullable List<FieldSchema> fields, int name, int type, int comment) {
    for (FieldSchema field : fields == null ? List.<FieldSchema>of() : fields) {
      String owner = " of the " + kind + " " + shown(field.getName());
      text("the name" + owner, field.getName(), name);
      text("the type" + owner, field.getType(), type);
      text("the comment" + owner, field.getComment(), comment);
    }
  }

  private void properties(@Nullable Map<String, String> properties, int keys, int values) {
    if (properties != null) {
      properties.forEach((key, value) -> {
        text("the name of the property " + shown(key), key, keys);
        text("the value of the property " + shown(key), value, values);
      });
    }
  }

  private void text(String what, @Nullable String text, int limit) {
    if (text != null && text.length() > limit) {
      faults.add(
          "%s has %s characters, and the metastore holds at most %s. Shorten it"
              .formatted(what, text.length(), limit));
    }
  }

  private static String shown(String name) {
    return Printable.of(StringUtils.abbreviate(name, 40));
  }
}
