package dev.forager.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.format.Fault;
import dev.forager.format.LineParser;
import dev.forager.format.registry.RowFormat;
import dev.forager.format.registry.TableFormat;
import dev.forager.plan.Column;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Settings;
import dev.forager.vector.Vectors;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** The same page views in any layout. A layout is a format string with a slot for each column. */
final class Samples {
  static final int ROWS = 64 * Vectors.BATCH_ROWS;
  static final String TSV = "%s\t%s\t%s\t%s\t%s";
  static final List<Column> COLUMNS =
      List.of(
          new Column("id", "bigint"),
          new Column("seen", "timestamp"),
          new Column("ip", "string"),
          new Column("url", "string"),
          new Column("price", "decimal(10,2)"));

  private Samples() {}

  static byte[][] lines(String layout, Charset charset) {
    Random random = new Random(1);
    byte[][] lines = new byte[ROWS][];
    for (int i = 0; i < ROWS; i++) {
      int page = (int) (20_000 * Math.pow(random.nextDouble(), 3));
      int second = i / 10;
      lines[i] =
          format(
                  layout,
                  i,
                  format("2024-03-01 %02d:%02d:%02d", second / 3600, second / 60 % 60, second % 60),
                  format("10.0.%d.%d", random.nextInt(40), random.nextInt(256)),
                  format("https://shop%d.example.com/catalog/page?id=%d", page % 30, page),
                  format("%.2f", random.nextDouble(1000)))
              .getBytes(charset);
    }
    return lines;
  }

  static Descriptor table(String serde, Map<String, String> properties) {
    return new Descriptor(
        "file:/unused",
        COLUMNS,
        serde,
        "org.apache.hadoop.mapred.TextInputFormat",
        "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat",
        properties);
  }

  static Descriptor tsvTable() {
    return table(RowFormat.DELIMITED.className(), Map.of("field.delim", "\t"));
  }

  static List<VectorizedRowBatch> batches() {
    byte[][] lines = lines(TSV, UTF_8);
    List<VectorizedRowBatch> batches = new ArrayList<>();
    for (int first = 0; first < ROWS; first += Vectors.BATCH_ROWS) {
      VectorizedRowBatch batch = Vectors.batch(COLUMNS);
      fill(batch, new TableFormat(tsvTable()).parser(Settings.NONE, batch.cols), lines, first);
      batches.add(batch);
    }
    return batches;
  }

  /** Fails on a rejected line, which would be timed as less work. */
  static void fill(VectorizedRowBatch batch, LineParser parser, byte[][] lines, int first) {
    batch.reset();
    for (int row = 0; row < Vectors.BATCH_ROWS; row++) {
      byte[] line = lines[first + row];
      Fault fault = parser.parse(line, 0, line.length, row);
      if (fault != null) {
        throw new IllegalStateException(fault.reason());
      }
    }
    batch.size = Vectors.BATCH_ROWS;
  }

  private static String format(String layout, Object... values) {
    return String.format(Locale.ROOT, layout, values);
  }
}
