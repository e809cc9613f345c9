package dev.forager.sink.text;

import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.plan.Column;
import dev.forager.plan.TableName;
import dev.forager.plan.Target;
import dev.forager.sink.file.RowEncoder;
import dev.forager.sink.file.WriterClasses;
import dev.forager.vector.RowSelection;
import dev.forager.vector.ValueReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Encodes rows with a real SerDe. */
final class SerDeEncoder implements RowEncoder {
  private final TableName table;
  private final AbstractSerDe serde;
  private final List<ValueReader> readers;

  private ObjectInspector inspector;

  SerDeEncoder(
      Target target, String className, Properties properties, Configuration configuration) {
    this(target, target.descriptor().columns(), className, properties, configuration);
  }

  /** Shows the SerDe the rows as {@code columns}, whose types must use the same vectors. */
  SerDeEncoder(
      Target target,
      List<Column> columns,
      String className,
      Properties properties,
      Configuration configuration) {
    this.table = target.name();
    this.serde = WriterClasses.create(className, AbstractSerDe.class, configuration);
    this.readers = columns.stream().map(column -> ValueReader.of(column.typeInfo())).toList();
    this.inspector =
        ObjectInspectorFactory.getStandardStructObjectInspector(
            columns.stream().map(Column::name).toList(),
            readers.stream().map(ValueReader::inspector).toList());
    try {
      serde.initialize(configuration, properties, null);
    } catch (SerDeException | RuntimeException e) {
      throw new IllegalArgumentException(className + " refuses the table: " + e.getMessage(), e);
    }
  }

  /** Shows the SerDe the same values under other field names. */
  SerDeEncoder describedBy(ObjectInspector renamed) {
    inspector = renamed;
    return this;
  }

  @Override
  public Class<? extends Writable> recordClass() {
    return serde.getSerializedClass();
  }

  @Override
  public Writable encode(RowSelection rows, int position) {
    List<@Nullable Object> values = new ArrayList<>(readers.size());
    for (int column = 0; column < readers.size(); column++) {
      values.add(readers.get(column).read(rows.column(column), position));
    }
    try {
      return serde.serialize(values, inspector);
    } catch (SerDeException | RuntimeException e) {
      throw new ForagerException(
          "Cannot write a row of %s: %s failed with %s"
              .formatted(table, serde.getClass().getName(), Printable.of(e.toString())),
          e);
    }
  }
}
