package dev.forager.source.reader;

import dev.forager.format.KeyUsage;
import dev.forager.format.registry.TableFormat;
import dev.forager.format.registry.TextLayout;
import dev.forager.plan.Column;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.source.file.FileRange;
import dev.forager.source.file.OpenFiles;
import dev.forager.source.lines.LineReader;
import dev.forager.source.lines.WrittenFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads ranges of files, each by the {@link ReadMethod} of its partition. */
public final class FileRangeReader implements SplitReader<FileRange> {
  private record OpenPart(
      int index, boolean written, BatchBuilder batch, SplitReader<FileRange> reader) {}

  private final ScanRequest request;
  private final OpenFiles openFiles;
  private KeyUsage ofEarlierParts = KeyUsage.NONE;
  private @Nullable LineReader lines;
  private @Nullable OpenPart current;

  public FileRangeReader(ScanRequest request) {
    this.request = request;
    this.openFiles = new OpenFiles(request.configuration());
  }

  @Override
  public long read(FileRange range) throws IOException {
    boolean written = WrittenFiles.include(range.file());
    if (current == null || current.index() != range.part() || current.written() != written) {
      ofEarlierParts = keyUsage();
      current = open(range.part(), written);
    }
    current.batch().begin(range.input());
    return current.reader().read(range);
  }

  @Override
  public KeyUsage keyUsage() {
    return current == null ? ofEarlierParts : ofEarlierParts.merge(current.reader().keyUsage());
  }

  private OpenPart open(int index, boolean written) {
    Source.Part part = request.source().parts().get(index);
    Descriptor descriptor = part.descriptor();
    ReadMethod method = ReadMethod.of(descriptor);
    List<Column> stored =
        method == ReadMethod.ORC ? request.source().columns() : descriptor.columns();
    BatchBuilder batch = new BatchBuilder(request, part, stored.size());
    Settings session = written ? WrittenFiles.settings(request.settings()) : request.settings();
    return new OpenPart(index, written, batch, reader(method, descriptor, session, batch));
  }

  private SplitReader<FileRange> reader(
      ReadMethod method, Descriptor descriptor, Settings session, BatchBuilder batch) {
    TextLayout layout = new TableFormat(descriptor).textLayout(session);
    return switch (method) {
      case TEXT ->
          new TextReader(
              layout,
              request.configuration(),
              openFiles,
              lines(),
              loader(descriptor, session, batch),
              batch,
              request.counter());
      case ORC ->
          new OrcReader(
              request.source().columns(),
              request.settings().over(descriptor.properties()),
              request.configuration(),
              batch,
              request.counter());
      case OWN_INPUT_FORMAT ->
          new InputFormatReader(
              records(descriptor, layout, batch),
              layout,
              loader(descriptor, session, batch),
              batch);
      case OWN_SERDE ->
          new SerDeReader(
              request.source(),
              descriptor,
              layout,
              records(descriptor, layout, batch),
              batch,
              request.counter());
    };
  }

  private LineReader lines() {
    if (lines == null) {
      lines = new LineReader();
    }
    return lines;
  }

  private HadoopRecords records(Descriptor descriptor, TextLayout layout, BatchBuilder batch) {
    return new HadoopRecords(descriptor, layout, request.configuration(), batch, request.counter());
  }

  /** An older partition's text is parsed straight to the types that the table has now. */
  private LineLoader loader(Descriptor descriptor, Settings session, BatchBuilder batch) {
    List<Column> ofTable = request.source().columns();
    List<Column> columns = new ArrayList<>(descriptor.columns());
    for (int i = 0; i < Math.min(columns.size(), ofTable.size()); i++) {
      columns.set(i, new Column(columns.get(i).name(), ofTable.get(i).type()));
    }
    return new LineLoader(
        descriptor.withColumns(columns), session, batch, request.counter(), request.rejects());
  }
}
