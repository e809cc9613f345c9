package dev.forager.output;

import dev.forager.plan.StagedFile;
import dev.forager.vector.RowText;
import dev.forager.vector.ValueWriter;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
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
final class ReadBack {
  private ReadBack() {}

  static Path local(StagedFile file) {
    return Path.of(file.path().substring("file:".length()));
  }

  static Reader orcReader(Load load, StagedFile file) throws IOException {
    return OrcFile.createReader(
        new org.apache.hadoop.fs.Path(file.path()),
        OrcFile.readerOptions(load.configuration())
            .useUTCTimestamp(true)
            .convertToProlepticGregorian(true));
  }

  /** Reads as Hive does, with the table's own InputFormat and SerDe. */
  @SuppressWarnings("unchecked")
  static List<List<String>> hive(Load load, List<StagedFile> files) throws Exception {
    JobConf job = new JobConf(load.configuration());
    Properties properties = Encoders.properties(load.target());
    properties.forEach((key, value) -> job.set((String) key, (String) value));
    job.set("io.compression.codecs", "io.airlift.compress.lzo.LzopCodec");
    AbstractSerDe serde = UserClasses.create(load.format.serde(), AbstractSerDe.class, job);
    serde.initialize(job, properties, null);
    StructObjectInspector inspector = (StructObjectInspector) serde.getObjectInspector();
    InputFormat<Object, Writable> format =
        UserClasses.create(load.format.input(), InputFormat.class, job);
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

  static List<List<String>> orc(Load load, List<StagedFile> files) throws IOException {
    List<List<String>> result = new ArrayList<>();
    VectorizedRowBatch batch = Vectors.batch(load.columns);
    for (StagedFile file : files) {
      try (Reader reader = orcReader(load, file);
          RecordReader rows = reader.rows()) {
        while (rows.nextBatch(batch)) {
          result.addAll(Load.cells(load.columns, batch));
        }
      }
    }
    return result;
  }
}
