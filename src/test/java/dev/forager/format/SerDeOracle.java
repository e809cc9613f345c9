package dev.forager.format;

import dev.forager.plan.Column;
import dev.forager.plan.Descriptor;
import dev.forager.vector.RandomValues;
import dev.forager.vector.ValueReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.io.Text;

/** Hive's own SerDe for a table, and one spelling of rows for both sides of a comparison. */
final class SerDeOracle {
  static final String FAILS = "fails";

  private final AbstractSerDe serde;
  private final List<Column> columns;

  SerDeOracle(Descriptor descriptor) throws ReflectiveOperationException, SerDeException {
    columns = descriptor.columns();
    Properties properties = new Properties();
    properties.putAll(descriptor.properties());
    properties.put("columns", String.join(",", columns.stream().map(Column::name).toList()));
    properties.put("columns.types", String.join(":", columns.stream().map(Column::type).toList()));
    properties.put("columns.comments", "\0".repeat(columns.size() - 1));
    serde =
        Class.forName(descriptor.serde())
            .asSubclass(AbstractSerDe.class)
            .getConstructor()
            .newInstance();
    serde.initialize(new Configuration(false), properties, null);
  }

  /** A line that Hive writes for a random row. */
  byte[] write(RandomValues values) throws SerDeException {
    TypeInfo type =
        TypeInfoFactory.getStructTypeInfo(
            columns.stream().map(Column::name).toList(),
            columns.stream().map(Column::typeInfo).toList());
    List<Object> row = columns.stream().map(column -> values.next(column.typeInfo())).toList();
    return ((Text) serde.serialize(row, RandomValues.inspector(type))).copyBytes();
  }

  List<String> read(byte[] line) {
    try {
      Object row = serde.deserialize(new Text(line));
      StructObjectInspector inspector = (StructObjectInspector) serde.getObjectInspector();
      return inspector.getAllStructFieldRefs().stream()
          .map(field ->
              SerDeUtils.getJSONString(
                  row == null ? null : inspector.getStructFieldData(row, field),
                  field.getFieldObjectInspector()))
          .toList();
    } catch (SerDeException | RuntimeException e) {
      return List.of(FAILS);
    }
  }

  static List<String> read(TestTable table, byte[] line) {
    table.batch().reset();
    if (table.parse(line, 0) != null) {
      return List.of(FAILS);
    }
    List<String> cells = new ArrayList<>();
    for (Column column : table.descriptor().columns()) {
      ValueReader reader = ValueReader.of(column.typeInfo());
      cells.add(
          SerDeUtils.getJSONString(
              reader.read(table.batch().cols[cells.size()], 0), reader.inspector()));
    }
    return List.copyOf(cells);
  }
}
