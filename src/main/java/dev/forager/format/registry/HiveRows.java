package dev.forager.format.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.error.ForagerException;
import dev.forager.format.Fault;
import dev.forager.format.LineParser;
import dev.forager.format.TableCharset;
import dev.forager.format.convert.Faults;
import dev.forager.format.convert.ScalarParsers;
import dev.forager.format.delimited.DelimitedSyntax;
import dev.forager.format.pattern.RegexSyntax;
import dev.forager.format.row.Children;
import dev.forager.format.row.LineSyntax;
import dev.forager.format.row.RowLayout;
import dev.forager.plan.Setting;
import dev.forager.vector.ValueWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.serde.serdeConstants;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * Gives exactly Hive's rows, for {@code forager.bad.lines=null}. A native parser that takes only
 * the plainest spellings has the first try at a line, and Hive's own SerDe reads all that it
 * leaves.
 */
final class HiveRows implements LineParser {
  private static final Fault UNREADABLE =
      new Fault(
          "Hive's SerDe fails on the line too",
          "SET " + Setting.BAD_LINES + "=reject to be told what is wrong with it");

  private final @Nullable LineParser plain;
  private final String serde;
  private final Properties properties;
  private final RowLayout layout;
  private final Children children;
  private final boolean transcoded;
  private final Text line = new Text();

  /** Made at the first line that needs it, since it loads much of Hive. */
  private @Nullable Reader reader;

  HiveRows(TableFormat format, LineSyntax syntax, RowLayout layout) {
    // Made in any case, since it finds what is wrong with the table.
    LineParser parser = syntax.parser(layout.plainOnly());
    this.plain = syntax.hiveParity() == LineSyntax.HiveParity.PLAIN_LINES ? parser : null;
    this.layout = layout;
    this.children = new Children(layout.slots());
    this.transcoded = !format.charset().equals(UTF_8);
    this.properties = format.serdeProperties();
    // The lines are UTF-8 by now.
    properties.remove(TableCharset.PROPERTY);
    if (syntax instanceof DelimitedSyntax delimited && delimited.hasLongSeparator()) {
      // Only MultiDelimitSerDe takes the whole of it.
      properties.setProperty(serdeConstants.FIELD_DELIM, delimited.separator());
      this.serde = RowFormat.MULTI_DELIMITED.className();
    } else {
      this.serde = format.rows().className();
    }
  }

  @Override
  public @Nullable Fault parse(byte[] bytes, int start, int end, int row) {
    Fault fault = plain == null ? Faults.NOT_PLAIN : plain.parse(bytes, start, end, row);
    if (fault == null || fault.equals(RegexSyntax.OVER_BUDGET)) {
      return fault;
    }
    if (reader == null) {
      reader = new Reader(serde, properties, layout);
    }
    if (transcoded) {
      // Hive's decoder gives U+FFFD for bytes that are invalid in the charset.
      line.set(new String(bytes, start, end - start, UTF_8));
    } else {
      line.set(bytes, start, end - start);
    }
    children.mark();
    try {
      reader.read(line, row);
      return null;
    } catch (SerDeException | RuntimeException | StackOverflowError e) {
      // These are the ways in which a line fails a query in Hive.
      children.rollBack();
      return UNREADABLE;
    }
  }

  private static final class Reader {
    private final AbstractSerDe serde;
    private final StructObjectInspector inspector;
    private final List<Cell> cells = new ArrayList<>();

    private record Cell(StructField field, ValueWriter writer, ColumnVector vector) {}

    Reader(String className, Properties properties, RowLayout layout) {
      Configuration configuration = new Configuration(false);
      configuration.setBoolean(ScalarParsers.SHORT_BOOLEANS, layout.conversions().shortBooleans());
      try {
        serde = UserClasses.create(className, AbstractSerDe.class, configuration);
        serde.initialize(configuration, properties, null);
        inspector = (StructObjectInspector) serde.getObjectInspector();
      } catch (ClassNotFoundException | SerDeException | IllegalArgumentException e) {
        throw new ForagerException(
            "Cannot give Hive's rows, because its SerDe refuses the table: %s\nSET %s=reject."
                .formatted(e.getMessage(), Setting.BAD_LINES.key()),
            e);
      }
      for (int i = 0; i < layout.slots().size(); i++) {
        RowLayout.ColumnSlot slot = layout.slots().get(i);
        StructField field = inspector.getAllStructFieldRefs().get(i);
        ColumnVector vector = slot.vector();
        if (vector != null) {
          cells.add(
              new Cell(
                  field, ValueWriter.of(slot.type(), field.getFieldObjectInspector()), vector));
        }
      }
    }

    void read(Text line, int row) throws SerDeException {
      Object fields = serde.deserialize(line);
      for (Cell cell : cells) {
        Object value = fields == null ? null : inspector.getStructFieldData(fields, cell.field());
        cell.writer().write(value, cell.vector(), row);
      }
    }
  }
}
