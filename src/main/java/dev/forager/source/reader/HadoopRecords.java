package dev.forager.source.reader;

import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.format.registry.FileFormat;
import dev.forager.format.registry.TableFormat;
import dev.forager.format.registry.TextLayout;
import dev.forager.format.registry.UserClasses;
import dev.forager.plan.Column;
import dev.forager.plan.Descriptor;
import dev.forager.source.account.LineCounter;
import dev.forager.source.codec.LzoLoader;
import dev.forager.source.codec.ParquetLzo;
import dev.forager.source.file.FileRange;
import dev.forager.source.file.InputFile;
import dev.forager.storage.SnappyLibrary;
import dev.forager.storage.Storage;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.io.RCFileRecordReader;
import org.apache.hadoop.hive.serde2.ColumnProjectionUtils;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/** The records that a table's own InputFormat finds in a range, without header and footer. */
public final class HadoopRecords {
  /**
   * Hive's usual split size. Smaller splits would expose readers that ignore a split's bounds, and
   * that have always worked in Hive.
   */
  public static final long SPLIT_BYTES = 256L << 20;

  private static final int RECORDS_A_REPORT = 4096;

  /** Takes a record that the reader will overwrite. Returns whether it wants more. */
  interface Sink {
    boolean accept(Writable value, long offset, long number) throws IOException;
  }

  private final TextLayout layout;
  private final JobConf job;
  private final Properties properties;
  private final InputFormat<?, ?> format;
  private final String how;
  private final boolean avro;
  private final LineCounter counter;

  private long number;

  HadoopRecords(
      Descriptor descriptor,
      TextLayout layout,
      Configuration configuration,
      BatchBuilder rows,
      LineCounter counter) {
    SnappyLibrary.load();
    this.layout = layout;
    this.counter = counter;
    this.how = "with " + descriptor.inputFormat();
    this.avro = FileFormat.expectedBy(descriptor.inputFormat()) == FileFormat.AVRO;
    properties = new TableFormat(descriptor).serdeProperties();
    job = new JobConf(configuration);
    job.setClassLoader(new LzoLoader(Thread.currentThread().getContextClassLoader()));
    if (FileFormat.expectedBy(descriptor.inputFormat()) == FileFormat.PARQUET) {
      ParquetLzo.install(job);
    }
    properties.stringPropertyNames().forEach(key -> job.set(key, properties.getProperty(key)));
    job.setLong("mapreduce.input.fileinputformat.split.minsize", SPLIT_BYTES);
    job.setLong("mapreduce.input.fileinputformat.split.maxsize", SPLIT_BYTES);
    project(descriptor.columns(), rows);
    format = instantiate(descriptor.inputFormat(), InputFormat.class);
  }

  private void project(List<Column> columns, BatchBuilder rows) {
    List<Integer> read =
        IntStream.range(0, columns.size()).filter(i -> rows.vectors()[i] != null).boxed().toList();
    List<String> names = read.stream().map(i -> columns.get(i).name()).toList();
    ColumnProjectionUtils.appendReadColumns(job, read, names, List.of(), false);
  }

  JobConf job() {
    return job;
  }

  /** What Hive gives a SerDe. */
  Properties properties() {
    return properties;
  }

  <T> T instantiate(String className, Class<T> kind) {
    try {
      return UserClasses.create(className, kind, job);
    } catch (ClassNotFoundException | NoClassDefFoundError e) {
      throw new ForagerException(
          String.format(
              "Cannot use %s: the class %s is missing. Name its jar with ADD JAR.",
              Printable.of(className), Printable.of(String.valueOf(e.getMessage()))),
          e);
    } catch (RuntimeException | LinkageError e) {
      throw new ForagerException(
          "Cannot use " + Printable.of(className) + " as " + kind.getName() + ": " + e, e);
    }
  }

  /** Returns the number of records. */
  long read(FileRange range, Sink sink) throws IOException {
    List<InputSplit> splits = LibraryCall.run(range.file(), how, () -> splits(range));
    if (layout.footerLines() > 0) {
      readSplits(range, splits, (value, offset, count) -> true);
    }
    long lastOfBody = layout.footerLines() > 0 ? number - layout.footerLines() : Long.MAX_VALUE;
    readSplits(
        range,
        splits,
        (value, offset, count) -> {
          if (count > layout.headerLines() && count <= lastOfBody) {
            return sink.accept(value, offset, count);
          }
          counter.skip();
          return true;
        });
    return number;
  }

  /** Every task gets the same splits from the format, and takes those that begin in its range. */
  private List<InputSplit> splits(FileRange range) throws IOException, NoSuchMethodException {
    Path path = new Path(range.file().path());
    if (range.isFirst() && avro) {
      AvroEnding.check(range.file(), job);
    }
    // The path is read as a glob, and FileInputFormat gives no way to say that it is none.
    FileInputFormat.setInputPaths(
        job, new Path(range.file().path().replaceAll("[*?\\[\\]{}\\\\]", "\\\\$0")));
    job.set("mapreduce.map.input.file", range.file().path());
    Class<?> splitter =
        format.getClass().getMethod("getSplits", JobConf.class, int.class).getDeclaringClass();
    if (range.isWhole() && splitter == FileInputFormat.class) {
      return List.of(new FileSplit(path, 0, range.end(), (String[]) null));
    }
    List<InputSplit> splits =
        Stream.of(format.getSplits(job, (int) (range.file().length() / SPLIT_BYTES) + 1))
            .filter(split -> begins(split, range))
            .toList();
    if (!range.isWhole()
        && Storage.fileSystem(path, job).getFileStatus(path).getLen() != range.file().length()) {
      throw new IOException("its length changed during the load");
    }
    return splits;
  }

  private static boolean begins(InputSplit split, FileRange range) {
    if (split instanceof FileSplit part && part.getPath().toString().equals(range.file().path())) {
      return part.getStart() >= range.start() && part.getStart() < range.end();
    }
    return range.isFirst();
  }

  private void readSplits(FileRange range, List<InputSplit> splits, Sink sink) throws IOException {
    number = 0;
    for (InputSplit split : splits) {
      try (RecordReader<?, ?> reader =
          LibraryCall.run(
              range.file(), how, () -> format.getRecordReader(split, job, Reporter.NULL))) {
        if (!readRecords(range.file(), reader, sink)) {
          return;
        }
        requireEnd(range.file(), split, reader);
      }
    }
  }

  /** RCFile's reader takes a block that it cannot decompress for the end of the file. */
  private void requireEnd(InputFile file, InputSplit split, RecordReader<?, ?> reader)
      throws IOException {
    if (reader instanceof RCFileRecordReader<?, ?>
        && split instanceof FileSplit part
        && reader.getPos() < part.getStart() + part.getLength()) {
      throw LibraryCall.failure(
          file, how, new EOFException("no block can be read from byte " + reader.getPos()));
    }
  }

  private <K, V> boolean readRecords(InputFile file, RecordReader<K, V> reader, Sink sink)
      throws IOException {
    K key = reader.createKey();
    V value = reader.createValue();
    while (true) {
      long offset;
      try {
        offset = reader.getPos();
        if (!reader.next(key, value)) {
          return true;
        }
      } catch (IOException | RuntimeException | LinkageError e) {
        throw LibraryCall.failure(file, how, e);
      }
      if (!sink.accept((Writable) value, offset, ++number)) {
        return false;
      }
      if (number % RECORDS_A_REPORT == 0) {
        counter.reach(offset);
      }
    }
  }
}
