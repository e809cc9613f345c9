package dev.forager.sink.orc;

import dev.forager.plan.Settings;
import dev.forager.plan.StagedFile;
import dev.forager.plan.Target;
import dev.forager.sink.file.FileSeries;
import dev.forager.sink.file.RollingWriter;
import dev.forager.sink.file.RowFile;
import dev.forager.sink.file.StagingFolder;
import dev.forager.sink.file.WriterLimits;
import dev.forager.vector.RowSelection;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;

/**
 * Joins ORC files: by copying their stripes, or, if those are many and tiny, by writing the rows
 * anew.
 */
public final class OrcMerger {
  /** A stripe with less than one index entry's rows costs readers more in seeks than in data. */
  private static final int TINY_STRIPE_ROWS = 10_000;

  private static final int TINY_STRIPE_BYTES = 1 << 20;

  /** So few cost a reader little, however small they are. */
  private static final int FEW_STRIPES = 4;

  private final Target target;
  private final Configuration configuration;
  private final StagingFolder folder;
  private final OrcFormat format;

  public OrcMerger(
      Target target, Settings settings, Configuration configuration, StagingFolder folder) {
    this.target = target;
    this.configuration = configuration;
    this.folder = folder;
    long memory = WriterLimits.forOneOf(Runtime.getRuntime().availableProcessors()).openBytes();
    this.format = new OrcFormat(target, settings, configuration, memory);
  }

  /** One file, with the rows in the order of the given ones. */
  public StagedFile merge(List<StagedFile> files) throws IOException {
    long rows = files.stream().mapToLong(StagedFile::rows).sum();
    long bytes = files.stream().mapToLong(StagedFile::bytes).sum();
    boolean tiny =
        files.size() > FEW_STRIPES
            && rows / files.size() < TINY_STRIPE_ROWS
            && bytes / files.size() < TINY_STRIPE_BYTES;
    return tiny ? rewrite(files) : appendStripes(files);
  }

  private StagedFile appendStripes(List<StagedFile> files) throws IOException {
    StagingFolder.Draft joined = folder.newFile(FileSeries.of(files.get(0)), format.extension());
    List<Path> inputs = files.stream().map(file -> new Path(file.path())).toList();
    OrcFile.WriterOptions options = format.options().fileSystem(folder.fileSystem());
    // orc-core passes over a file that does not fit the others, with only a line in its log.
    if (!OrcFile.mergeFiles(joined.path(), options, inputs).equals(inputs)) {
      throw new IOException("Cannot merge ORC files that were written differently: " + inputs);
    }
    return folder.describeJoined(joined, files);
  }

  private StagedFile rewrite(List<StagedFile> files) throws IOException {
    RowFile.RefusedRows impossible =
        (rows, position, reason) -> {
          throw new IllegalStateException("A row that ORC held was refused: " + reason);
        };
    RollingWriter writer =
        new RollingWriter(FileSeries.of(files.get(0)), format, folder, impossible, Long.MAX_VALUE);
    VectorizedRowBatch batch = Vectors.batch(target.descriptor().columns());
    try {
      for (StagedFile file : files) {
        try (Reader reader = open(file);
            RecordReader rows = reader.rows()) {
          while (rows.nextBatch(batch)) {
            writer.write(RowSelection.of(batch));
          }
        }
      }
      writer.finishFile();
      return writer.finishedFiles().get(0);
    } finally {
      writer.abandon();
    }
  }

  private Reader open(StagedFile file) throws IOException {
    return OrcFile.createReader(
        new Path(file.path()),
        OrcFile.readerOptions(configuration)
            .filesystem(folder.fileSystem())
            .useUTCTimestamp(true)
            .convertToProlepticGregorian(true));
  }
}
