package dev.forager.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.format.LineParser;
import dev.forager.format.registry.RowFormat;
import dev.forager.format.registry.TableFormat;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Settings;
import dev.forager.vector.Vectors;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Lines to vectors, conversions included. */
public class ParserBenchmark extends PerRow {
  @Param({"delimited", "multiDelimiter", "csv", "json"})
  public String format;

  private byte[][] lines;
  private VectorizedRowBatch batch;
  private LineParser parser;

  @Setup
  public void prepare() {
    switch (format) {
      case "delimited" -> use(Samples.TSV, Samples.tsvTable());
      case "multiDelimiter" ->
          use(
              "%s|~|%s|~|%s|~|%s|~|%s",
              Samples.table(RowFormat.MULTI_DELIMITED.className(), Map.of("field.delim", "|~|")));
      case "csv" ->
          use(
              "%s,\"%s\",%s,\"%s, \"\"new\"\"\",%s",
              Samples.table(RowFormat.CSV.className(), Map.of()));
      case "json" ->
          use(
              "{\"id\":%s,\"seen\":\"%s\",\"ip\":\"%s\",\"url\":\"%s\",\"price\":%s}",
              Samples.table(RowFormat.HIVE_JSON.className(), Map.of()));
      default -> throw new IllegalArgumentException("No such format: " + format);
    }
  }

  @Benchmark
  public VectorizedRowBatch parse() {
    for (int first = 0; first < Samples.ROWS; first += Vectors.BATCH_ROWS) {
      Samples.fill(batch, parser, lines, first);
    }
    return batch;
  }

  private void use(String layout, Descriptor table) {
    lines = Samples.lines(layout, UTF_8);
    batch = Vectors.batch(table.columns());
    parser = new TableFormat(table).parser(Settings.NONE, batch.cols);
  }
}
