package dev.forager.sink.hive;

import dev.forager.format.registry.FileFormat;
import dev.forager.format.registry.RowFormat;
import dev.forager.format.registry.TableFormat;
import dev.forager.format.registry.TextLayout;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Settings;
import dev.forager.plan.Target;
import dev.forager.sink.file.EncodedFile;
import dev.forager.sink.file.FileWriterFactory;
import dev.forager.sink.file.LossyValue;
import dev.forager.sink.file.OutputCodecs;
import dev.forager.sink.file.RowEncoder;
import dev.forager.sink.file.RowFile;
import dev.forager.sink.file.ValueGuard;
import dev.forager.sink.file.WriterClasses;
import dev.forager.sink.parquet.ParquetRows;
import dev.forager.sink.parquet.ParquetSettings;
import dev.forager.sink.text.Encoders;
import dev.forager.storage.SnappyLibrary;
import dev.forager.storage.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Supplier;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.file.CodecFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator.RecordWriter;
import org.apache.hadoop.hive.ql.io.HiveOutputFormat;
import org.apache.hadoop.hive.ql.io.HiveSequenceFileOutputFormat;
import org.apache.hadoop.hive.ql.io.StatsProvidingRecordWriter;
import org.apache.hadoop.hive.ql.io.avro.AvroContainerOutputFormat;
import org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.SequenceFileOutputFormat;
import org.apache.parquet.hadoop.ParquetOutputFormat;

/**
 * Files that the table's own OutputFormat writes: Parquet, Avro, SequenceFile, RCFile, a user's.
 */
public final class HiveFormat implements FileWriterFactory {
  /** An OutputFormat does not tell its length, and asking the file system may be a remote call. */
  private static final int ROWS_BETWEEN_LENGTHS = 16_384;

  private final JobConf job;
  private final Properties properties;
  private final Supplier<HiveOutputFormat<?, ?>> outputFormats;
  private final ValueGuard guard;
  private final RowEncoder encoder;
  private final boolean compressed;
  private final String extension;

  private long memoryPerFile = 16 << 20;

  public HiveFormat(Target target, Settings settings, Configuration configuration, long memory) {
    SnappyLibrary.load();
    this.job = new JobConf(configuration);
    this.properties = Encoders.properties(target);
    job.setClassLoader(Thread.currentThread().getContextClassLoader());
    properties.stringPropertyNames().forEach(key -> job.set(key, properties.getProperty(key)));
    // The old calendar has no 1582-10-10. Files say which one they use.
    job.setIfUnset("hive.parquet.date.proleptic.gregorian", "true");
    job.setIfUnset("hive.avro.proleptic.gregorian", "true");

    TableFormat format = new TableFormat(target.descriptor());
    TextLayout layout = format.textLayout(Settings.NONE);
    if (layout.headerLines() > 0 || layout.footerLines() > 0) {
      throw new IllegalArgumentException(
          "its files get no header or footer, so readers would skip rows. Set "
              + TextLayout.HEADER_LINES
              + " and "
              + TextLayout.FOOTER_LINES
              + " to 0.");
    }

    Descriptor table = target.descriptor();
    if (format.output() == FileFormat.PARQUET && format.rows() == RowFormat.PARQUET) {
      this.outputFormats =
          () ->
              new MapredParquetOutputFormat(
                  new ParquetOutputFormat<>(new ParquetRows(table.columns())));
      this.encoder = new ParquetRows.Cursor();
    } else {
      this.outputFormats =
          format.output() == FileFormat.SEQUENCE
              ? HiveSequenceFileOutputFormat::new
              : () -> WriterClasses.create(table.outputFormat(), HiveOutputFormat.class, job);
      this.encoder = Encoders.of(target, job);
    }
    HiveOutputFormat<?, ?> outputFormat = outputFormats.get();
    this.guard = new ValueGuard(table.columns(), LossyValue.ofSerde(format, settings));
    Optional<String> codec = OutputCodecs.requested(settings);
    this.compressed = codec.isPresent();
    if (outputFormat instanceof MapredParquetOutputFormat) {
      this.extension = ".parquet";
      this.memoryPerFile = ParquetSettings.apply(job, properties, memory);
    } else if (outputFormat instanceof AvroContainerOutputFormat) {
      this.extension = ".avro";
      codec.ifPresent(ignored -> checkAvroCodec());
    } else {
      this.extension = "";
      codec.ifPresent(className -> useCodec(className, settings));
      if (format.output() == FileFormat.RCFILE
          && compressed
          && job.get(OutputCodecs.CODEC).equals(BZip2Codec.class.getName())) {
        throw new IllegalArgumentException(
            "an RCFile with BZip2Codec reads back as empty. Use GzipCodec or SnappyCodec.");
      }
    }
  }

  private void checkAvroCodec() {
    try {
      CodecFactory.fromString(job.get("avro.output.codec", "deflate"));
    } catch (AvroRuntimeException e) {
      throw new IllegalArgumentException(e.getMessage() + " in avro.output.codec.", e);
    }
  }

  /** These files record the codec's class, so no other class may stand in for it. */
  private void useCodec(String className, Settings settings) {
    job.set(OutputCodecs.CODEC, OutputCodecs.create(className, job).getClass().getName());
    CompressionType type =
        settings.choice(
            "mapred.output.compression.type",
            settings.choice(
                "mapreduce.output.fileoutputformat.compress.type", CompressionType.RECORD));
    SequenceFileOutputFormat.setOutputCompressionType(job, type);
  }

  @Override
  public String extension() {
    return extension;
  }

  @Override
  public long memoryPerFile() {
    return memoryPerFile;
  }

  @Override
  public RowFile create(Path path, RowFile.RefusedRows refusals) throws IOException {
    return new HiveFile(path, refusals);
  }

  private final class HiveFile extends EncodedFile {
    private final Path path;
    private final FileSystem fileSystem;
    private final RecordWriter writer;

    private long recordBytes;
    private long length;
    private int rowsSinceLength;

    HiveFile(Path path, RefusedRows refusals) throws IOException {
      super(encoder, guard, refusals);
      this.path = path;
      this.fileSystem = Storage.fileSystem(path, job);
      // One for each file, as in Hive: Parquet's would send all rows to the file opened last.
      this.writer =
          outputFormats
              .get()
              .getHiveRecordWriter(
                  job, path, encoder.recordClass(), compressed, properties, Reporter.NULL);
    }

    @Override
    public void append(Writable record) throws IOException {
      writer.write(record);
      recordBytes += record instanceof BinaryComparable bytes ? bytes.getLength() : 0;
      rowsSinceLength++;
    }

    @Override
    public long length() throws IOException {
      if (rowsSinceLength >= ROWS_BETWEEN_LENGTHS) {
        rowsSinceLength = 0;
        try {
          length = fileSystem.getFileStatus(path).getLen();
        } catch (FileNotFoundException shownOnlyOnceClosed) {
          length = recordBytes;
        }
      }
      return length;
    }

    @Override
    public long finish() throws IOException {
      writer.close(false);
      return writer instanceof StatsProvidingRecordWriter counting && counting.getStats() != null
          ? counting.getStats().getRawDataSize()
          : recordBytes;
    }

    @Override
    public void abandon() throws IOException {
      writer.close(true);
    }
  }
}
