package dev.forager.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.format.registry.TableFormat;
import dev.forager.plan.Column;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.vector.RowText;
import dev.forager.vector.Vectors;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** A table of one row, into which tests parse line after line. */
public final class TestTable {
  public static final String SIMPLE = "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe";
  public static final String MULTI = "org.apache.hadoop.hive.serde2.MultiDelimitSerDe";
  public static final String REGEX = "org.apache.hadoop.hive.serde2.RegexSerDe";
  public static final String CSV = "org.apache.hadoop.hive.serde2.OpenCSVSerde";
  public static final String JSON = "org.apache.hadoop.hive.serde2.JsonSerDe";
  public static final String HCATALOG = "org.apache.hive.hcatalog.data.JsonSerDe";
  public static final String OPENX = "org.openx.data.jsonserde.JsonSerDe";

  private final Descriptor descriptor;
  private final VectorizedRowBatch batch;
  private final LineParser parser;

  private TestTable(Descriptor descriptor, Settings settings, Set<String> unread) {
    this.descriptor = descriptor;
    batch = Vectors.batch(descriptor.columns());
    ColumnVector[] read = batch.cols.clone();
    for (int i = 0; i < read.length; i++) {
      if (unread.contains(descriptor.columns().get(i).name())) {
        FieldParser.setNull(read[i], 0);
        read[i] = null;
      }
    }
    parser =
        new TableFormat(descriptor)
            .parser(settings.over(Map.of(Setting.TIME_ZONE.key(), "UTC")), read);
  }

  /** A table with columns such as {@code a int, b string}, and properties as {@code key=value}. */
  public static TestTable of(String serde, String columns, String... properties) {
    Map<String, String> values = new HashMap<>();
    for (String property : properties) {
      String[] parts = property.split("=", 2);
      values.put(parts[0], parts[1]);
    }
    List<Column> declared =
        Stream.of(columns.split(", ", -1))
            .map(column -> column.split(" ", 2))
            .map(parts -> new Column(parts[0], parts[1]))
            .toList();
    return new TestTable(
        new Descriptor("file:/t", declared, serde, "", "", values), Settings.NONE, Set.of());
  }

  public TestTable set(String key, String value) {
    return new TestTable(descriptor, Settings.NONE.with(key, value), Set.of());
  }

  public TestTable withHiveRows() {
    return set(Setting.BAD_LINES.key(), "null");
  }

  public TestTable without(String... unread) {
    return new TestTable(descriptor, Settings.NONE, Set.of(unread));
  }

  public Descriptor descriptor() {
    return descriptor;
  }

  public VectorizedRowBatch batch() {
    return batch;
  }

  public LineParser parser() {
    return parser;
  }

  /** Parses the line from the middle of a buffer, between bytes that would mislead a parser. */
  public Fault parse(byte[] line, int row) {
    byte[] buffer = ("1\"" + new String(line, ISO_8859_1) + "1\",\\}").getBytes(ISO_8859_1);
    return parser.parse(buffer, 2, 2 + line.length, row);
  }

  public Fault fault(String line) {
    return parse(line.getBytes(UTF_8), 0);
  }

  /** The row's cells with bars between them, or an exclamation mark and the fault's reason. */
  public String read(String line) {
    return read(line.getBytes(UTF_8));
  }

  public String read(byte[] line) {
    Fault fault = parse(line, 0);
    return fault == null ? row(0) : "!" + fault.reason();
  }

  public String row(int row) {
    return String.join("|", new RowText(descriptor.columns()).cells(batch, row));
  }

  public String explain(String line) {
    byte[] bytes = (" " + line + "x").getBytes(UTF_8);
    return parser.explain(bytes, 1, bytes.length - 1);
  }
}
