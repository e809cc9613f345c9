package dev.forager.sink;

import dev.forager.plan.Bucketing;
import dev.forager.plan.Column;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Settings;
import dev.forager.plan.TableName;
import dev.forager.plan.Target;
import dev.forager.sink.file.WriterLimits;
import dev.forager.storage.Storage;
import dev.forager.vector.RandomValues;
import dev.forager.vector.RowText;
import dev.forager.vector.ValueWriter;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** A table under test, and the means to write rows of Java objects into it. */
public final class TestLoad {
  public static final String EVERY_TYPE =
      "a boolean, b tinyint, c smallint, d int, e bigint, f float, g double, h decimal(7,2),"
          + " i decimal(30,2), j string, k varchar(9), l char(6), m binary, n date, o timestamp,"
          + " p array<string>, q map<string,int>, r struct<x:int,y:array<timestamp>>";

  private static final List<Column> REJECTS =
      columns("file string, byte_offset bigint, reason string, line string, raw binary");

  final Path folder;
  public final List<Column> columns;
  public final Map<String, String> properties = new HashMap<>();
  public final List<List<String>> rejects = new ArrayList<>();

  private final Map<Settings, Configuration> configurations = new HashMap<>();

  public Format format = Format.ORC;
  List<Column> keys = List.of();
  List<String> staticValues = List.of();
  OptionalInt sortedTask = OptionalInt.empty();
  Bucketing bucketing;
  public Settings settings = Settings.NONE;
  public WriterLimits limits = WriterLimits.forOneOf(1);

  /** What {@code STORED AS} and {@code ROW FORMAT} put into a table. */
  public record Format(String serde, String input, String output) {
    private static final String IO = "org.apache.hadoop.hive.ql.io.";
    private static final String SERDE = "org.apache.hadoop.hive.serde2.";

    public static final Format ORC =
        new Format(IO + "orc.OrcSerde", IO + "orc.OrcInputFormat", IO + "orc.OrcOutputFormat");
    public static final Format TEXT =
        new Format(
            SERDE + "lazy.LazySimpleSerDe",
            "org.apache.hadoop.mapred.TextInputFormat",
            IO + "HiveIgnoreKeyTextOutputFormat");
    public static final Format MULTI_DELIMIT = TEXT.withSerde(SERDE + "MultiDelimitSerDe");
    static final Format JSON = TEXT.withSerde(SERDE + "JsonSerDe");
    public static final Format CSV = TEXT.withSerde(SERDE + "OpenCSVSerde");
    static final Format SEQUENCE =
        new Format(
            TEXT.serde,
            "org.apache.hadoop.mapred.SequenceFileInputFormat",
            IO + "HiveSequenceFileOutputFormat");
    static final Format RC =
        new Format(
            SERDE + "columnar.LazyBinaryColumnarSerDe",
            IO + "RCFileInputFormat",
            IO + "RCFileOutputFormat");
    static final Format AVRO =
        new Format(
            SERDE + "avro.AvroSerDe",
            IO + "avro.AvroContainerInputFormat",
            IO + "avro.AvroContainerOutputFormat");
    public static final Format PARQUET =
        new Format(
            IO + "parquet.serde.ParquetHiveSerDe",
            IO + "parquet.MapredParquetInputFormat",
            IO + "parquet.MapredParquetOutputFormat");

    public Format withSerde(String name) {
      return new Format(name, input, output);
    }
  }

  public TestLoad(Path folder, String columns) {
    this.folder = folder;
    this.columns = columns(columns);
  }

  static List<Column> columns(String declaration) {
    return Arrays.stream(declaration.split(", "))
        .map(column -> new Column(column.split(" ", 2)[0], column.split(" ", 2)[1]))
        .toList();
  }

  public static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }

  public TestLoad stored(Format format, String... keysAndValues) {
    this.format = format;
    for (int i = 0; i < keysAndValues.length; i += 2) {
      properties.put(keysAndValues[i], keysAndValues[i + 1]);
    }
    return this;
  }

  public TestLoad partitionedBy(String declaration, String... staticValues) {
    this.keys = columns(declaration);
    this.staticValues = List.of(staticValues);
    return this;
  }

  public TestLoad set(String key, String value) {
    settings = settings.with(key, value);
    return this;
  }

  public Target target() {
    Descriptor descriptor =
        new Descriptor(
            "file:" + folder, columns, format.serde(), format.input(), format.output(), properties);
    return new Target(
            new TableName("default", "t"),
            descriptor,
            keys,
            staticValues,
            Target.Mode.APPEND,
            false)
        .withBucketing(bucketing);
  }

  String staging() {
    return "file:" + folder;
  }

  public Configuration configuration() {
    return configurations.computeIfAbsent(settings, Storage::configuration);
  }

  public void check() {
    TableWriter.check(target(), settings);
  }

  public TableWriter open() {
    check();
    return new TableWriter(
        target(),
        staging(),
        sortedTask,
        settings,
        configuration(),
        limits,
        batch -> rejects.addAll(cells(REJECTS, batch)));
  }

  public WriteResult write(List<List<Object>> rows) throws IOException {
    try (TableWriter writer = open()) {
      for (VectorizedRowBatch batch : batches(rows)) {
        writer.accept(batch);
      }
      return writer.finish();
    }
  }

  public List<List<Object>> randomRows(long seed, int count) {
    RandomValues values = new RandomValues(seed);
    List<TypeInfo> types = columns.stream().map(Column::typeInfo).toList();
    return Stream.generate(() -> types.stream().map(values::next).toList()).limit(count).toList();
  }

  public List<VectorizedRowBatch> batches(List<List<Object>> rows) {
    List<Column> all = Stream.concat(columns.stream(), target().dynamicKeys().stream()).toList();
    List<ValueWriter> writers =
        all.stream()
            .map(Column::typeInfo)
            .map(type -> ValueWriter.of(type, RandomValues.inspector(type)))
            .toList();
    List<VectorizedRowBatch> batches = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      if (i % Vectors.BATCH_ROWS == 0) {
        batches.add(Vectors.batch(all));
        batches.get(batches.size() - 1).reset();
      }
      VectorizedRowBatch batch = batches.get(batches.size() - 1);
      for (int column = 0; column < all.size(); column++) {
        writers.get(column).write(rows.get(i).get(column), batch.cols[column], batch.size);
      }
      batch.size++;
    }
    return batches;
  }

  /** The table's columns of these rows, as they print. */
  public List<List<String>> printed(List<List<Object>> rows) {
    return batches(rows).stream().flatMap(batch -> cells(columns, batch).stream()).toList();
  }

  public static List<List<String>> cells(List<Column> columns, VectorizedRowBatch batch) {
    RowText text = new RowText(columns);
    return IntStream.range(0, batch.size)
        .mapToObj(i -> text.cells(batch, Vectors.row(batch, i)))
        .toList();
  }

  public List<String> reasons() {
    return rejects.stream().map(reject -> reject.get(2)).toList();
  }

  public List<Path> filesOnDisk() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }
}
