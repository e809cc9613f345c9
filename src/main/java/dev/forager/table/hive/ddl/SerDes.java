package dev.forager.table.hive.ddl;

import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.format.delimited.DelimitedSyntax;
import dev.forager.format.registry.FileFormat;
import dev.forager.format.registry.RowFormat;
import dev.forager.format.registry.UserClasses;
import dev.forager.plan.ddl.ColumnDefinition;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.serde.serdeConstants;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;

/** Chooses and checks the classes that a table names. */
public final class SerDes {

  private SerDes() {}

  /** Hive's default SerDe would use only the first byte of a longer field delimiter. */
  static void fitToDelimiter(SerDeInfo serde) {
    String delimiter = serde.getParameters().getOrDefault(serdeConstants.FIELD_DELIM, "");
    if (RowFormat.of(serde.getSerializationLib()) == RowFormat.DELIMITED
        && !delimiter.isEmpty()
        && !DelimitedSyntax.isOneByte(delimiter)) {
      serde.setSerializationLib(RowFormat.MULTI_DELIMITED.className());
    }
  }

  /** Looks for the class without loading it, which for some formats takes long. */
  public static void checkPresent(String className) {
    checkPresent(className, Thread.currentThread().getContextClassLoader());
  }

  static void checkPresent(String className, ClassLoader loader) {
    if (!isBuiltIn(className)
        && loader.getResource(className.replace('.', '/') + ".class") == null) {
      throw new ForagerException(
          "Cannot find the class %s. Check its spelling, and that ADD JAR names its jar."
              .formatted(Printable.of(className)));
    }
  }

  /** Forager's own code reads some of these, and their jars are not among ours. */
  private static boolean isBuiltIn(String className) {
    return RowFormat.of(className) != RowFormat.OTHER
        || FileFormat.ofInput(className) != FileFormat.OTHER;
  }

  /** The columns of a table that declares none, as an Avro table with a schema may. */
  static List<FieldSchema> columns(Table table, Configuration configuration) {
    SerDeInfo info = table.getSd().getSerdeInfo();
    Properties properties = new Properties();
    properties.putAll(info.getParameters());
    properties.putAll(table.getParameters());
    Configuration copy = new Configuration(configuration);
    try {
      AbstractSerDe serde =
          UserClasses.create(info.getSerializationLib(), AbstractSerDe.class, copy);
      serde.initialize(copy, properties, null);
      List<ColumnDefinition> fields =
          ((StructObjectInspector) serde.getObjectInspector())
              .getAllStructFieldRefs().stream()
                  .map(field ->
                      new ColumnDefinition(
                          field.getFieldName(),
                          field.getFieldObjectInspector().getTypeName(),
                          field.getFieldComment()))
                  .toList();
      if (fields.isEmpty()) {
        throw new SerDeException("it names none");
      }
      return FieldSchemas.of(fields);
    } catch (ClassNotFoundException | SerDeException | RuntimeException e) {
      throw new UsageException(
          "Cannot get the columns of %s from its SerDe (%s). List them after the table's name."
              .formatted(table.getTableName(), Printable.of(String.valueOf(e.getMessage()))));
    }
  }
}
