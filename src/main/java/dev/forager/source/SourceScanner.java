package dev.forager.source;

import dev.forager.plan.Column;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.source.account.LineCounter;
import dev.forager.source.account.RejectBatcher;
import dev.forager.source.account.ScanProgress;
import dev.forager.source.account.ScanResult;
import dev.forager.source.file.FileRange;
import dev.forager.source.file.OpenFiles;
import dev.forager.source.lines.LineReader;
import dev.forager.source.lines.TextLayout;
import dev.forager.source.lines.WrittenFiles;
import dev.forager.source.reader.BatchBuilder;
import dev.forager.source.reader.HadoopRecords;
import dev.forager.source.reader.InputFormatReader;
import dev.forager.source.reader.LineLoader;
import dev.forager.source.reader.OrcReader;
import dev.forager.source.reader.ReadMethod;
import dev.forager.source.reader.SerDeReader;
import dev.forager.source.reader.SplitReader;
import dev.forager.source.reader.TextReader;
import dev.forager.vector.BatchSink;
import dev.forager.vector.RejectRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Reads ranges of one source on one thread. Rows go to one sink, laid out as {@link
 * Source#scannedColumns}, and rejects to another, as {@link RejectRow#COLUMNS}.
 */
public final class SourceScanner implements AutoCloseable {
  private record OpenPart(int index, boolean written, BatchBuilder rows, SplitReader reader) {}

  private final Source source;
  private final Set<Integer> columnsRead;
  private final Settings settings;
  private final Configuration configuration;
  private final BatchSink rowSink;
  private final BooleanSupplier satisfied;
  private final RejectBatcher rejects;
  private final LineCounter tally;
  private final OpenFiles openFiles;

  private @Nullable LineReader lines;
  private @Nullable OpenPart current;

  /**
   * @param columnsRead positions in the scanned columns; the other vectors of a batch are null
   * @param satisfied asked after each batch; once it is true, reading stops
   */
  public SourceScanner(
      Source source,
      Set<Integer> columnsRead,
      Settings settings,
      Configuration configuration,
      BatchSink rows,
      BatchSink rejects,
      BooleanSupplier satisfied) {
    this(source, columnsRead, settings, configuration, rows, rejects, satisfied, ScanProgress.NONE);
  }

  public SourceScanner(
      Source source,
      Set<Integer> columnsRead,
      Settings settings,
      Configuration configuration,
      BatchSink rows,
      BatchSink rejects,
      BooleanSupplier satisfied,
      ScanProgress progress) {
    this.source = source;
    this.columnsRead = Set.copyOf(columnsRead);
    this.settings = settings;
    this.configuration = configuration;
    this.rowSink = rows;
    this.satisfied = satisfied;
    this.rejects = new RejectBatcher(rejects);
    this.tally = new LineCounter(progress);
    this.openFiles = new OpenFiles(configuration);
  }

  /** Passes on all of the range's rows. Rejects may be held until {@link #finish}. */
  public void scan(FileRange range) throws IOException {
    if (satisfied.getAsBoolean()) {
      return;
    }
    boolean written = WrittenFiles.include(range.file());
    if (current == null || current.index() != range.part() || current.written() != written) {
      leavePart();
      current = open(range.part(), written);
    }
    tally.begin(range);
    current.rows().begin(range.file());
    tally.end(range, current.reader().read(range));
  }

  public ScanResult finish() throws IOException {
    leavePart();
    rejects.flush();
    return tally.result();
  }

  /** Lets the buffers go. No file stays open between ranges. */
  @Override
  public void close() {
    current = null;
    lines = null;
  }

  private void leavePart() {
    if (current != null) {
      tally.add(current.reader().keyUsage());
      current = null;
    }
  }

  private OpenPart open(int index, boolean written) {
    Source.Part part = source.parts().get(index);
    Descriptor descriptor = part.descriptor();
    ReadMethod access = ReadMethod.of(descriptor);
    int stored = (access == ReadMethod.ORC ? source.columns() : descriptor.columns()).size();
    BatchBuilder rows =
        new BatchBuilder(source, part, stored, columnsRead, rowSink, satisfied, tally);
    Settings session = written ? WrittenFiles.settings(settings) : settings;
    return new OpenPart(index, written, rows, reader(access, descriptor, session, rows));
  }

  private SplitReader reader(
      ReadMethod access, Descriptor descriptor, Settings session, BatchBuilder rows) {
    TextLayout layout = TextLayout.of(descriptor, session);
    return switch (access) {
      case TEXT ->
          new TextReader(
              layout,
              configuration,
              openFiles,
              lines(),
              loader(descriptor, session, rows),
              rows,
              tally);
      case ORC ->
          new OrcReader(
              source.columns(), settings.over(descriptor.properties()), configuration, rows, tally);
      case OWN_INPUT_FORMAT ->
          new InputFormatReader(
              records(descriptor, layout, rows), layout, loader(descriptor, session, rows), rows);
      case OWN_SERDE ->
          new SerDeReader(
              source, descriptor, layout, records(descriptor, layout, rows), rows, tally);
    };
  }

  private LineReader lines() {
    if (lines == null) {
      lines = new LineReader();
    }
    return lines;
  }

  private HadoopRecords records(Descriptor descriptor, TextLayout layout, BatchBuilder rows) {
    return new HadoopRecords(descriptor, layout, configuration, rows, tally);
  }

  /** An older partition's text is parsed straight to the types that the table has now. */
  private LineLoader loader(Descriptor descriptor, Settings session, BatchBuilder rows) {
    List<Column> columns = new ArrayList<>(descriptor.columns());
    for (int i = 0; i < Math.min(columns.size(), source.columns().size()); i++) {
      columns.set(i, new Column(columns.get(i).name(), source.columns().get(i).type()));
    }
    Descriptor retyped =
        new Descriptor(
            descriptor.location(),
            columns,
            descriptor.serde(),
            descriptor.inputFormat(),
            descriptor.outputFormat(),
            descriptor.properties());
    return new LineLoader(retyped, session, rows, tally, rejects);
  }
}
