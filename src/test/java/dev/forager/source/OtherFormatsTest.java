package dev.forager.source;

import static dev.forager.source.Scans.CONFIGURATION;
import static dev.forager.source.Scans.SIMPLE;
import static dev.forager.source.Scans.TEXT;
import static dev.forager.source.Scans.columns;
import static dev.forager.source.Scans.descriptor;
import static dev.forager.source.Scans.plan;
import static dev.forager.source.Scans.run;
import static dev.forager.source.Scans.scan;
import static dev.forager.source.Scans.scanInPieces;
import static dev.forager.source.Scans.source;
import static dev.forager.source.Scans.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.forager.error.ForagerException;
import dev.forager.format.registry.TextLayout;
import dev.forager.plan.Column;
import dev.forager.plan.Descriptor;
import dev.forager.plan.LineCounts;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.source.Scans.Outcome;
import dev.forager.source.account.Reject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.io.HiveOutputFormat;
import org.apache.hadoop.hive.ql.io.RCFile;
import org.apache.hadoop.hive.ql.io.RCFileOutputFormat;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.columnar.BytesRefArrayWritable;
import org.apache.hadoop.hive.serde2.columnar.BytesRefWritable;
import org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.LineRecordReader;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** Tables that are not plain text, written by Hive's own SerDes and output formats. */
class OtherFormatsTest {
  private static final String IO = "org.apache.hadoop.hive.ql.io.";
  private static final String SERDE = "org.apache.hadoop.hive.serde2.";
  private static final String COLUMNS =
      "n int; s string; d decimal(5,2); t timestamp; day date; l array<struct<a:string,b:int>>";
  private static final List<String> LINES =
      List.of("1,中,12.50,2016-03-13 02:30:00.123,1500-01-01,x\0037", "\\N,\\N,\\N,\\N,\\N,\\N");

  @TempDir Path folder;

  enum Format {
    ORC(IO + "orc.OrcSerde", IO + "orc.OrcInputFormat", IO + "orc.OrcOutputFormat"),
    PARQUET(
        IO + "parquet.serde.ParquetHiveSerDe",
        IO + "parquet.MapredParquetInputFormat",
        IO + "parquet.MapredParquetOutputFormat"),
    AVRO(
        SERDE + "avro.AvroSerDe",
        IO + "avro.AvroContainerInputFormat",
        IO + "avro.AvroContainerOutputFormat"),
    RCFILE(
        SERDE + "columnar.LazyBinaryColumnarSerDe",
        IO + "RCFileInputFormat",
        IO + "RCFileOutputFormat"),
    SEQUENCE(
        SIMPLE,
        "org.apache.hadoop.mapred.SequenceFileInputFormat",
        IO + "HiveSequenceFileOutputFormat");

    final String serde;
    final String input;
    final String output;

    Format(String serde, String input, String output) {
      this.serde = serde;
      this.input = input;
      this.output = output;
    }
  }

  /** Turns another delimiter into commas. */
  public static final class Commas extends TextInputFormat {
    @Override
    public RecordReader<LongWritable, Text> getRecordReader(
        InputSplit split, JobConf job, Reporter reporter) throws IOException {
      return new LineRecordReader(job, (FileSplit) split) {
        @Override
        public synchronized boolean next(LongWritable key, Text value) throws IOException {
          boolean found = super.next(key, value);
          value.set(value.toString().replace(job.get("my.delimiter"), ","));
          return found;
        }
      };
    }

    @Override
    public InputSplit[] getSplits(JobConf job, int count) throws IOException {
      return super.getSplits(job, count);
    }
  }

  /** Refuses a line that says so. */
  public static final class Fussy extends LazySimpleSerDe {
    public Fussy() throws SerDeException {}

    @Override
    public Object doDeserialize(Writable line) throws SerDeException {
      if (line.toString().equals("bad")) {
        throw new SerDeException("a bad record");
      }
      return super.doDeserialize(line);
    }
  }

  @ParameterizedTest
  @org.junit.jupiter.params.provider.EnumSource
  void hivesFilesAreReadWholeByColumnAndByCount(Format format) throws Exception {
    writeAsHive(format, COLUMNS, LINES);
    Source source = source(descriptor(folder, COLUMNS, format.serde, format.input));
    List<StageTask> tasks = plan(source, Settings.NONE, 1).tasks(0);
    assertThat(scan(source).rows())
        .containsExactly(
            "1|中|12.50|2016-03-13 02:30:00.123|1500-01-01|[{\"a\":\"x\",\"b\":7}]",
            "NULL|NULL|NULL|NULL|NULL|NULL");
    assertThat(run(source, Settings.NONE, tasks, 2).rows()).containsExactly("12.50", "NULL");
    assertThat(run(source, Settings.NONE, tasks, new int[0]).counts())
        .isEqualTo(new LineCounts(0, 0, 2));
  }

  @ParameterizedTest
  @org.junit.jupiter.params.provider.EnumSource
  void anOlderPartitionIsReadAsTheTableIsNow(Format format) throws Exception {
    writeAsHive(format, "n int; s int", List.of("1,7"));
    Source old = source(descriptor(folder, "n int; s int", format.serde, format.input));
    Source source =
        new Source(
            old.name(), columns("m bigint; s string; added int"), List.of(), old.parts(), false);
    assertThat(scan(source).rows()).containsExactly("1|7|NULL");
  }

  @ParameterizedTest
  @org.junit.jupiter.params.provider.EnumSource
  void aCutFileFailsByName(Format format) throws Exception {
    Path file = writeAsHive(format, COLUMNS, LINES);
    write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 20));
    assertThatThrownBy(() -> scan(source(descriptor(folder, COLUMNS, format.serde, format.input))))
        .isInstanceOf(ForagerException.class)
        .hasMessageContaining(file.toString());
  }

  @Test
  void anRcFileThatCannotBeDecompressedIsNotTakenForEmpty() throws IOException {
    Path file = folder.resolve("000000_0");
    var path = new org.apache.hadoop.fs.Path(file.toUri());
    JobConf job = new JobConf(CONFIGURATION);
    RCFileOutputFormat.setColumnNumber(job, 1);
    var codec = ReflectionUtils.newInstance(BZip2Codec.class, job);
    RCFile.Writer writer = new RCFile.Writer(path.getFileSystem(job), job, path, null, codec);
    BytesRefArrayWritable row = new BytesRefArrayWritable(1);
    row.set(0, new BytesRefWritable(new byte[] {7}));
    writer.append(row);
    writer.close();

    assertThatThrownBy(() ->
            scan(source(descriptor(folder, "n int", Format.RCFILE.serde, Format.RCFILE.input))))
        .isInstanceOf(ForagerException.class)
        .hasMessageContainingAll(file.toString(), "no block can be read");
  }

  @Test
  void orcStripesAreEachReadOnceHoweverTheFileIsCut() throws IOException {
    TypeDescription schema = TypeDescription.fromString("struct<n:int>");
    var path = new org.apache.hadoop.fs.Path("file:" + folder + "/a");
    try (Writer writer =
        OrcFile.createWriter(path, OrcFile.writerOptions(CONFIGURATION).setSchema(schema))) {
      VectorizedRowBatch batch = schema.createRowBatch();
      for (int n = 0; n < 5; n++) {
        ((LongColumnVector) batch.cols[0]).vector[0] = n;
        batch.size = 1;
        writer.addRowBatch(batch);
        writer.writeIntermediateFooter();
      }
    }
    Source source = source(descriptor(folder, "n int", Format.ORC.serde, Format.ORC.input));
    Outcome outcome = scanInPieces(source, Settings.NONE, 100);
    assertThat(outcome.rows()).containsExactly("0", "1", "2", "3", "4");
    assertThat(outcome.results()).allMatch(result -> result.counts().parsed() <= 1);
  }

  @Test
  void aUsersInputFormatSuppliesLinesThatAreAccountedFor() throws IOException {
    write(folder.resolve("a[1],*"), "n::s\n" + "1::a\n".repeat(2000) + "\nx::b\n2::c\ntotal\n");
    Descriptor descriptor =
        descriptor(
            folder,
            "n int; s string",
            SIMPLE,
            Commas.class.getName(),
            "my.delimiter",
            "::",
            TextLayout.HEADER_LINES,
            "1",
            TextLayout.FOOTER_LINES,
            "1");
    Outcome outcome = scan(source(descriptor));
    assertThat(outcome.counts()).isEqualTo(new LineCounts(3, 1, 2001));
    assertThat(new TreeSet<>(outcome.rows())).containsExactly("1|a", "2|c");
    assertThat(outcome.summary().samples())
        .extracting(Reject::line, Reject::byteOffset, Reject::text)
        .containsExactly(tuple(2003L, 10_006L, "x,b"));
  }

  @Test
  void aSplitBelongsToTheRangeThatItBeginsIn() throws IOException {
    write(folder.resolve("a"), "1\n2\n3\n");
    Source source =
        source(descriptor(folder, "n int", SIMPLE, Commas.class.getName(), "my.delimiter", "::"));
    assertThat(scanInPieces(source, Settings.NONE, 2).rows()).containsExactly("1", "2", "3");
  }

  @Test
  void aUsersSerDeFailsTheLoadOnABadRecord() throws IOException {
    Source source = source(descriptor(folder, "n int; s string", Fussy.class.getName(), TEXT));
    Path file = write(folder.resolve("a"), "1,a\n\n2,b\n");
    assertThat(scan(source).rows()).containsExactly("1|a", "2|b");
    write(file, "1,a\nbad\n");
    assertThatThrownBy(() -> scan(source))
        .hasMessageContainingAll(file + " at record 2", "a bad record");
  }

  @Test
  void aMissingClassPointsToAddJar() throws IOException {
    write(folder.resolve("a"), "1\n");
    assertThatThrownBy(() -> scan(source(descriptor(folder, "n int", "my.SerDe", TEXT))))
        .hasMessageContainingAll("my.SerDe", "ADD JAR");
  }

  private Path writeAsHive(Format format, String columns, List<String> lines) throws Exception {
    Properties properties = new Properties();
    properties.put("name", "src");
    properties.put("field.delim", ",");
    properties.put(
        "columns", columns(columns).stream().map(Column::name).collect(Collectors.joining(",")));
    properties.put(
        "columns.types",
        columns(columns).stream().map(Column::type).collect(Collectors.joining(":")));
    JobConf job = new JobConf(CONFIGURATION);
    LazySimpleSerDe text = new LazySimpleSerDe();
    text.initialize(job, properties, null);
    AbstractSerDe serde =
        Class.forName(format.serde).asSubclass(AbstractSerDe.class).getConstructor().newInstance();
    serde.initialize(job, properties, null);
    Path file = folder.resolve("000000_0");
    FileSinkOperator.RecordWriter writer =
        ((HiveOutputFormat<?, ?>)
                Class.forName(format.output)
                    .asSubclass(HiveOutputFormat.class)
                    .getConstructor()
                    .newInstance())
            .getHiveRecordWriter(
                job,
                new org.apache.hadoop.fs.Path("file:" + file),
                serde.getSerializedClass(),
                false,
                properties,
                Reporter.NULL);
    for (String line : lines) {
      writer.write(serde.serialize(text.deserialize(new Text(line)), text.getObjectInspector()));
    }
    writer.close(false);
    return file;
  }
}
