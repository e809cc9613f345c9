package dev.forager.source.reader;

import dev.forager.plan.Column;
import dev.forager.plan.Settings;
import dev.forager.source.account.LineCounter;
import dev.forager.source.file.FileRange;
import dev.forager.source.file.InputFile;
import dev.forager.storage.Storage;
import dev.forager.vector.OrcSchema;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;

/**
 * Reads the stripes that begin in a range straight into the batch. {@link OrcColumns} matches the
 * columns, struct fields go by name, and ORC converts what a file holds to the table's types.
 */
final class OrcReader implements SplitReader<FileRange> {
  private final Configuration configuration;
  private final BatchBuilder rows;
  private final LineCounter counter;
  private final Settings settings;
  private final List<String> names;
  private final Reader.Options options;
  private final VectorizedRowBatch batch;

  OrcReader(
      List<Column> columns,
      Settings settings,
      Configuration configuration,
      BatchBuilder rows,
      LineCounter counter) {
    this.configuration = configuration;
    this.rows = rows;
    this.counter = counter;
    this.settings = settings;
    this.names = columns.stream().map(Column::name).toList();
    TypeDescription schema = OrcSchema.of(columns);
    boolean[] include = new boolean[schema.getMaximumId() + 1];
    include[0] = true;
    batch = new VectorizedRowBatch(columns.size(), Vectors.BATCH_ROWS);
    for (int i = 0; i < columns.size(); i++) {
      TypeDescription column = schema.getChildren().get(i);
      batch.cols[i] = rows.vectors()[i];
      Arrays.fill(include, column.getId(), column.getMaximumId() + 1, batch.cols[i] != null);
    }
    options =
        new Reader.Options(configuration)
            .schema(schema)
            .include(include)
            .isSchemaEvolutionCaseAware(false)
            .skipCorruptRecords(false);
  }

  @Override
  public long read(FileRange range) throws IOException {
    InputFile file = range.file();
    try (Reader reader = attempt(file, () -> open(file));
        RecordReader stripes = attempt(file, () -> reader.rows(options(reader, range)))) {
      long count = 0;
      while (!rows.hasEnough() && attempt(file, () -> stripes.nextBatch(batch))) {
        count += batch.size;
        rows.add(batch.size);
        rows.flush();
        counter.reach(range.start() + (long) (stripes.getProgress() * range.bytes()));
      }
      return count;
    }
  }

  private Reader.Options options(Reader file, FileRange range) {
    boolean byPosition =
        settings.text(OrcColumns.FORCE_POSITION).isPresent()
            ? settings.flag(OrcColumns.FORCE_POSITION, true)
            : OrcColumns.goByPosition(
                names, i -> batch.cols[i] != null, storedNames(file.getSchema()), range.file());
    return options.clone().forcePositionalEvolution(byPosition).range(range.start(), range.bytes());
  }

  private static List<String> storedNames(TypeDescription schema) {
    return schema.getCategory() == TypeDescription.Category.STRUCT
        ? schema.getFieldNames()
        : List.of();
  }

  private Reader open(InputFile file) throws IOException {
    Path path = new Path(file.path());
    return OrcFile.createReader(
        path,
        OrcFile.readerOptions(configuration)
            .filesystem(Storage.fileSystem(path, configuration))
            .maxLength(file.length())
            .useUTCTimestamp(true)
            .convertToProlepticGregorian(true));
  }

  private static <T> T attempt(InputFile file, LibraryCall<T> call) {
    return LibraryCall.run(file, "as ORC", call);
  }
}
