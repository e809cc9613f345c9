package dev.forager.sink;

import dev.forager.error.ForagerException;
import dev.forager.plan.Column;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.plan.Split;
import dev.forager.plan.StagedFile;
import dev.forager.sink.file.WriterClasses;
import dev.forager.sink.text.Encoders;
import dev.forager.source.ScanPlanner;
import dev.forager.source.SourceScanner;
import dev.forager.source.StageTask;
import dev.forager.vector.RowText;
import dev.forager.vector.ValueReader;
import dev.forager.vector.ValueWriter;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;

/** Reads staged files with the libraries' own readers, and gives their rows as they print. */
public final class ReadBack {
  private ReadBack() {}

  public static Path local(StagedFile file) {
    return Path.of(file.path().substring("file:".length()));
  }

  public static Reader orcReader(TestLoad load, StagedFile file) throws IOException {
    return OrcFile.createReader(
        new org.apache.hadoop.fs.Path(file.path()),
        OrcFile.readerOptions(load.configuration())
            .useUTCTimestamp(true)
            .convertToProlepticGregorian(true));
  }

  /** Reads as Hive does, with the table's own InputFormat and SerDe. */
  @SuppressWarnings("unchecked")
  public static List<List<String>> hive(TestLoad load, List<StagedFile> files) throws Exception {
    JobConf job = new JobConf(load.configuration());
    Properties properties = Encoders.properties(load.target());
    properties.forEach((key, value) -> job.set((String) key, (String) value));
    job.set("io.compression.codecs", "io.airlift.compress.lzo.LzopCodec");
    AbstractSerDe serde = WriterClasses.create(load.format.serde(), AbstractSerDe.class, job);
    serde.initialize(job, properties, null);
    StructObjectInspector inspector = (StructObjectInspector) serde.getObjectInspector();
    InputFormat<Object, Writable> format =
        WriterClasses.create(load.format.input(), InputFormat.class, job);
    List<List<String>> result = new ArrayList<>();
    VectorizedRowBatch batch = Vectors.batch(load.columns);
    List<ValueWriter> writers = new ArrayList<>();
    for (StructField field : inspector.getAllStructFieldRefs()) {
      TypeInfo type = load.columns.get(writers.size()).typeInfo();
      writers.add(ValueWriter.of(type, field.getFieldObjectInspector()));
    }
    RowText text = new RowText(load.columns);
    for (StagedFile file : files) {
      FileSplit split =
          new FileSplit(new org.apache.hadoop.fs.Path(file.path()), 0, file.bytes(), new String[0]);
      try (var reader = format.getRecordReader(split, job, Reporter.NULL)) {
        Object key = reader.createKey();
        Writable record = reader.createValue();
        while (reader.next(key, record)) {
          List<Object> values = inspector.getStructFieldsDataAsList(serde.deserialize(record));
          batch.reset();
          for (int column = 0; column < writers.size(); column++) {
            writers.get(column).write(values.get(column), batch.cols[column], 0);
          }
          result.add(text.cells(batch, 0));
        }
      }
    }
    return result;
  }

  public static List<List<String>> orc(TestLoad load, List<StagedFile> files) throws IOException {
    List<List<String>> result = new ArrayList<>();
    VectorizedRowBatch batch = Vectors.batch(load.columns);
    for (StagedFile file : files) {
      try (Reader reader = orcReader(load, file);
          RecordReader rows = reader.rows()) {
        while (rows.nextBatch(batch)) {
          result.addAll(TestLoad.cells(load.columns, batch));
        }
      }
    }
    return result;
  }

  /** Reads as a query does. A rejected line fails. */
  static List<List<Object>> forager(TestLoad load, StagedFile file) throws IOException {
    Descriptor table =
        new Descriptor(
            file.path(),
            load.columns,
            load.format.serde(),
            load.format.input(),
            load.format.output(),
            load.properties);
    Source source =
        new Source(
            load.target().name(),
            load.columns,
            List.of(),
            List.of(new Source.Part(List.of(), table)),
            false);
    Settings settings = Settings.NONE.with(Setting.BAD_LINES, "fail");
    List<List<Object>> rows = new ArrayList<>();
    try (SourceScanner scanner =
        new SourceScanner(
            source,
            IntStream.range(0, load.columns.size()).boxed().collect(Collectors.toSet()),
            settings,
            load.configuration(),
            batch -> rows.addAll(values(load.columns, batch)),
            rejects -> {},
            () -> false)) {
      for (StageTask task :
          ScanPlanner.plan(List.of(source), settings, load.configuration(), 1).tasks(0)) {
        for (Split split : task.splits()) {
          scanner.scan(split);
        }
      }
      scanner.finish();
    } catch (ForagerException e) {
      throw new AssertionError("Cannot read back " + table + " with " + load.properties, e);
    }
    return rows;
  }

  /** Unlike their printed text, these tell a NULL from a word and keep every byte. */
  static List<List<Object>> values(List<Column> columns, VectorizedRowBatch batch) {
    List<ValueReader> readers = columns.stream().map(c -> ValueReader.of(c.typeInfo())).toList();
    List<List<Object>> rows = new ArrayList<>();
    for (int i = 0; i < batch.size; i++) {
      List<Object> row = new ArrayList<>();
      for (ValueReader reader : readers) {
        Object value = reader.read(batch.cols[row.size()], Vectors.row(batch, i));
        row.add(spelled(value));
      }
      rows.add(row);
    }
    return rows;
  }

  private static Object spelled(Object value) {
    if (value instanceof List<?> items) {
      return items.stream().map(ReadBack::spelled).toList();
    }
    if (value instanceof Map<?, ?> entries) {
      Map<Object, Object> copy = new HashMap<>();
      entries.forEach((key, item) -> copy.put(spelled(key), spelled(item)));
      return copy;
    }
    return value == null ? null : "<" + value + ">";
  }
}
