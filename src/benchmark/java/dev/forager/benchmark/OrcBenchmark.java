package dev.forager.benchmark;

import dev.forager.plan.Descriptor;
import dev.forager.plan.Settings;
import dev.forager.plan.TableName;
import dev.forager.plan.Target;
import dev.forager.sink.TableWriter;
import dev.forager.sink.WriteResult;
import dev.forager.storage.Storage;
import dev.forager.vector.BatchSink;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** One Snappy file from Forager's writer, and from orc-core with its own dictionary. */
public class OrcBenchmark extends PerRow {
  private static final Target TARGET =
      new Target(
          new TableName("default", "views"),
          new Descriptor(
              "file:/unused",
              Samples.COLUMNS,
              "org.apache.hadoop.hive.ql.io.orc.OrcSerde",
              "org.apache.hadoop.hive.ql.io.orc.OrcInputFormat",
              "org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat",
              Map.of()),
          List.of(),
          List.of(),
          Target.Mode.APPEND,
          false);
  private static final TypeDescription SCHEMA =
      TypeDescription.fromString(
          Samples.COLUMNS.stream()
              .map(column -> column.name() + ":" + column.type())
              .collect(Collectors.joining(",", "struct<", ">")));

  private final List<VectorizedRowBatch> batches = Samples.batches();
  private final Configuration configuration = Storage.configuration(Settings.NONE);
  private Path folder;
  private FileSystem files;

  @Setup
  public void makeFolder() throws IOException {
    folder = new Path(Files.createTempDirectory("forager-orc").toUri());
    files = Storage.fileSystem(folder, configuration);
  }

  @Benchmark
  public WriteResult forager() throws IOException {
    BatchSink unwritable =
        batch -> {
          throw new IllegalStateException("A row is unwritable");
        };
    try (TableWriter writer =
        TableWriter.open(TARGET, folder.toString(), Settings.NONE, configuration, 1, unwritable)) {
      for (VectorizedRowBatch batch : batches) {
        writer.accept(batch);
      }
      return writer.finish();
    }
  }

  @Benchmark
  public void orcCore() throws IOException {
    OrcFile.WriterOptions options =
        OrcFile.writerOptions(configuration)
            .setSchema(SCHEMA)
            .fileSystem(files)
            .overwrite(true)
            .compress(CompressionKind.SNAPPY)
            .useUTCTimestamp(true)
            .setProlepticGregorian(true);
    try (Writer writer = OrcFile.createWriter(new Path(folder, "plain.orc"), options)) {
      for (VectorizedRowBatch batch : batches) {
        writer.addRowBatch(batch);
      }
    }
  }

  @TearDown
  public void deleteFolder() throws IOException {
    files.delete(folder, true);
  }
}
