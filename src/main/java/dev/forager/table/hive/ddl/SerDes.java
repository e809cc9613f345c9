package dev.forager.table.hive.ddl;

import com.google.common.primitives.Ints;
import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.plan.ddl.ColumnDefinition;
import dev.forager.plan.ddl.StoredAs;
import java.util.List;
import java.util.Properties;
import java.util.Set;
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
  /** Read by Forager's own code, though their jars are not among ours. */
  private static final Set<String> NEED_NO_JAR =
      Set.of(
          "org.apache.hadoop.hive.contrib.serde2.MultiDelimitSerDe",
          "org.apache.hadoop.hive.contrib.serde2.RegexSerDe",
          "org.openx.data.jsonserde.JsonSerDe",
          "com.hadoop.mapred.DeprecatedLzoTextInputFormat");

  private SerDes() {}

  /** Whether Hive takes all of the delimiter: one ASCII character, or a byte's number. */
  public static boolean isOneByte(String delimiter) {
    Integer number = Ints.tryParse(delimiter);
    return (delimiter.length() == 1 && delimiter.charAt(0) < 0x80)
        || (number != null && number == number.byteValue());
  }

  /** Hive's default SerDe would use only the first byte of a longer field delimiter. */
  static void fitToDelimiter(SerDeInfo serde) {
    String delimiter = serde.getParameters().getOrDefault(serdeConstants.FIELD_DELIM, "");
    if (StoredAs.DELIMITED_SERDE.equals(serde.getSerializationLib())
        && !delimiter.isEmpty()
        && !isOneByte(delimiter)) {
      serde.setSerializationLib(StoredAs.MULTI_DELIMIT_SERDE);
    }
  }

  /** Looks for the class without loading it, which for some formats takes long. */
  public static void checkPresent(String className) {
    checkPresent(className, Thread.currentThread().getContextClassLoader());
  }

  static void checkPresent(String className, ClassLoader loader) {
    if (!NEED_NO_JAR.contains(className)
        && loader.getResource(className.replace('.', '/') + ".class") == null) {
      throw new ForagerException(
          "Cannot find the class %s. Check its spelling, and that ADD JAR names its jar."
              .formatted(Printable.of(className)));
    }
  }

  /** The columns of a table that declares none, as an Avro table with a schema may. */
  static List<FieldSchema> columns(Table table, Configuration configuration) {
    SerDeInfo info = table.getSd().getSerdeInfo();
    Properties properties = new Properties();
    properties.putAll(info.getParameters());
    properties.putAll(table.getParameters());
    try {
      AbstractSerDe serde =
          Class.forName(
                  info.getSerializationLib(), true, Thread.currentThread().getContextClassLoader())
              .asSubclass(AbstractSerDe.class)
              .getConstructor()
              .newInstance();
      serde.initialize(new Configuration(configuration), properties, null);
      List<ColumnDefinition> fields =
          ((StructObjectInspector) serde.getObjectInspector())
              .getAllStructFieldRefs().stream()
                  .map(
                      field ->
                          new ColumnDefinition(
                              field.getFieldName(),
                              field.getFieldObjectInspector().getTypeName(),
                              field.getFieldComment()))
                  .toList();
      if (fields.isEmpty()) {
        throw new SerDeException("it names none");
      }
      return FieldSchemas.of(fields);
    } catch (ReflectiveOperationException | SerDeException | RuntimeException e) {
      throw new UsageException(
          "Cannot get the columns of %s from its SerDe (%s). List them after the table's name."
              .formatted(table.getTableName(), Printable.of(String.valueOf(e.getMessage()))));
    }
  }
}
