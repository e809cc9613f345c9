package dev.forager.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.plan.Column;
import dev.forager.plan.Descriptor;
import dev.forager.plan.LineCounts;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.plan.Split;
import dev.forager.plan.TableName;
import dev.forager.source.account.ScanResult;
import dev.forager.source.account.ScanSummary;
import dev.forager.source.file.FileRange;
import dev.forager.storage.Storage;
import dev.forager.vector.RowText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Plans and runs scans as a pipeline does, with everything that travels serialized on its way. */
public final class Scans {
  public static final Configuration CONFIGURATION = Storage.configuration(Settings.NONE);
  static final String TEXT = "org.apache.hadoop.mapred.TextInputFormat";
  public static final String SIMPLE = "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe";
  static final String MULTI = "org.apache.hadoop.hive.serde2.MultiDelimitSerDe";
  static final String CSV = "org.apache.hadoop.hive.serde2.OpenCSVSerde";

  /** A row of the rejects table. The raw bytes are given as Latin-1. */
  public record Rejected(String file, long offset, String reason, String line, String raw) {}

  /** Rows are their read cells, joined by {@code |}. */
  public record Outcome(
      List<String> rows, List<Rejected> rejects, List<ScanResult> results, ScanSummary summary) {
    public LineCounts counts() {
      return summary.counts();
    }
  }

  private Scans() {}

  /** Columns are written as {@code "n int; s string"}. */
  static List<Column> columns(String columns) {
    return Stream.of(columns.split("; "))
        .map(column -> column.split(" ", 2))
        .map(words -> new Column(words[0], words[1]))
        .toList();
  }

  /** Fields end in commas unless the properties, given as keys and values, say otherwise. */
  public static Descriptor descriptor(
      Object location, String columns, String serde, String inputFormat, String... properties) {
    Map<String, String> all = new HashMap<>(Map.of("field.delim", ","));
    for (int i = 0; i < properties.length; i += 2) {
      all.put(properties[i], properties[i + 1]);
    }
    String full = location instanceof Path ? "file:" + location : location.toString();
    return new Descriptor(full, columns(columns), serde, inputFormat, "", all);
  }

  public static Source source(Descriptor descriptor) {
    return new Source(
        new TableName("default", "src"),
        descriptor.columns(),
        List.of(),
        List.of(new Source.Part(List.of(), descriptor)),
        false);
  }

  public static Source text(Object location, String columns, String... properties) {
    return source(descriptor(location, columns, SIMPLE, TEXT, properties));
  }

  public static Path write(Path file, String text) throws IOException {
    return write(file, text.getBytes(UTF_8));
  }

  public static Path write(Path file, byte[] bytes) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.write(file, bytes);
  }

  public static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }

  public static ScanPlan plan(Source source, Settings settings, int parallelism) {
    return ScanPlanner.plan(List.of(source), settings, CONFIGURATION, parallelism);
  }

  public static Outcome scan(Source source) throws IOException {
    return scan(source, Settings.NONE);
  }

  public static Outcome scan(Source source, Settings settings) throws IOException {
    return run(source, settings, plan(source, settings, 1).tasks(0));
  }

  /** Scans with each file cut every few bytes, and each piece in a task of its own. */
  static Outcome scanInPieces(Source source, Settings settings, long bytes) throws IOException {
    return run(source, settings, pieces(plan(source, settings, 1), bytes));
  }

  public static List<StageTask> pieces(ScanPlan plan, long bytes) {
    List<StageTask> tasks = new ArrayList<>();
    for (Split split : plan.tasks(0).get(0).splits()) {
      FileRange range = (FileRange) split;
      long step = range.file().isCompressed() ? range.bytes() : bytes;
      long start = range.start();
      do {
        FileRange piece = range.slice(start, Math.min(range.end(), start + step));
        tasks.add(new StageTask(0, tasks.size(), List.of(piece)));
        start += step;
      } while (start < range.end());
    }
    return tasks;
  }

  public static Outcome run(Source source, Settings settings, List<StageTask> tasks)
      throws IOException {
    return run(source, settings, tasks, IntStream.range(0, source.columns().size()).toArray());
  }

  static Outcome run(Source source, Settings settings, List<StageTask> tasks, int... read)
      throws IOException {
    List<String> rows = new ArrayList<>();
    List<Rejected> rejects = new ArrayList<>();
    List<ScanResult> results = new ArrayList<>();
    for (StageTask task : tasks) {
      try (SourceScanner scanner =
          new SourceScanner(
              source,
              IntStream.of(read).boxed().collect(Collectors.toSet()),
              settings,
              CONFIGURATION,
              batch -> addRows(source, read, batch, rows),
              batch -> addRejects(batch, rejects),
              () -> false)) {
        for (Split split : sent(task).splits()) {
          scanner.scan(split);
        }
        results.add(0, sent(scanner.finish()));
      }
    }
    return new Outcome(rows, rejects, results, ScanSummary.of(List.of(source), results, settings));
  }

  @SuppressWarnings("unchecked")
  public static <T extends Serializable> T sent(T value) {
    return (T) org.apache.commons.lang3.SerializationUtils.clone(value);
  }

  private static void addRows(
      Source source, int[] read, VectorizedRowBatch batch, List<String> rows) {
    VectorizedRowBatch shown = new VectorizedRowBatch(read.length);
    Arrays.setAll(shown.cols, i -> batch.cols[read[i]]);
    RowText text = new RowText(IntStream.of(read).mapToObj(source.scannedColumns()::get).toList());
    for (int row = 0; row < batch.size; row++) {
      rows.add(String.join("|", text.cells(shown, row)));
    }
  }

  private static void addRejects(VectorizedRowBatch batch, List<Rejected> rejects) {
    BytesColumnVector raw = (BytesColumnVector) batch.cols[4];
    for (int row = 0; row < batch.size; row++) {
      rejects.add(
          new Rejected(
              ((BytesColumnVector) batch.cols[0]).toString(row),
              ((LongColumnVector) batch.cols[1]).vector[row],
              ((BytesColumnVector) batch.cols[2]).toString(row),
              ((BytesColumnVector) batch.cols[3]).toString(row),
              new String(raw.vector[row], raw.start[row], raw.length[row], ISO_8859_1)));
    }
  }
}
