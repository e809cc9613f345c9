package dev.forager.sink.text;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteSearch;
import dev.forager.format.registry.FileFormat;
import dev.forager.format.registry.RowFormat;
import dev.forager.format.registry.TableFormat;
import dev.forager.format.registry.TextLayout;
import dev.forager.plan.Column;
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
import dev.forager.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.jspecify.annotations.Nullable;

/**
 * Files of one record a line. It takes the place of Hive's text OutputFormat, which lets a line
 * break in a value make two rows, writes no header for readers to skip, and does not buffer.
 */
public final class TextFormat implements FileWriterFactory {
  private static final int BUFFER_BYTES = 128 << 10;

  private final Configuration configuration;
  private final RowEncoder encoder;
  private final ValueGuard guard;
  private final byte[] commentPrefix;
  private final @Nullable CompressionCodec codec;
  private final boolean hasRecordDelimiter;
  private final byte[] lineEnd;
  private final byte[] columnNames;
  private final long headerLines;
  private final long footerLines;

  public TextFormat(Target target, Settings settings, Configuration configuration) {
    Descriptor table = target.descriptor();
    TableFormat format = new TableFormat(table);
    Charset charset = TranscodingEncoder.charset(format);
    TextLayout layout = format.textLayout(Settings.NONE);
    String recordDelimiter = layout.recordDelimiter();
    this.configuration = configuration;
    this.encoder = Encoders.of(target, configuration);
    this.guard = new ValueGuard(table.columns(), LossyValue.ofSerde(format, settings));
    this.commentPrefix = layout.commentPrefix().getBytes(charset);
    this.codec =
        codecName(format, settings)
            .map(name -> OutputCodecs.create(OutputCodecs.standIn(name), configuration))
            .orElse(null);
    this.hasRecordDelimiter = !recordDelimiter.isEmpty();
    this.lineEnd = (hasRecordDelimiter ? recordDelimiter : "\n").getBytes(charset);
    this.columnNames = columnNames(format).getBytes(charset);
    this.headerLines = layout.headerLines();
    this.footerLines = layout.footerLines();
    if (!BinaryComparable.class.isAssignableFrom(encoder.recordClass())) {
      throw new IllegalArgumentException(table.serde() + " gives no text. Check its STORED AS.");
    }
  }

  /**
   * Whether files with this extension may be laid end to end. Not all readers take other codecs so.
   */
  public static boolean canConcatenate(TableFormat format, String extension) {
    TextLayout layout = format.textLayout(Settings.NONE);
    return format.output() == FileFormat.TEXT
        && (extension.isEmpty() || extension.equals(".gz"))
        && layout.headerLines() == 0
        && layout.footerLines() == 0;
  }

  private static Optional<String> codecName(TableFormat format, Settings settings) {
    return format.input() == FileFormat.LZO_TEXT
        ? Optional.of(OutputCodecs.LZOP)
        : OutputCodecs.requested(settings);
  }

  private static String columnNames(TableFormat format) {
    String separator =
        format.rows().kind() == RowFormat.Kind.SEPARATED ? format.syntax().separator() : ",";
    return String.join(separator, format.table().columns().stream().map(Column::name).toList());
  }

  @Override
  public String extension() {
    return codec == null ? "" : codec.getDefaultExtension();
  }

  /** A bzip2 or Zstandard compressor holds several megabytes. */
  @Override
  public long memoryPerFile() {
    return codec == null ? 1 << 20 : 16 << 20;
  }

  @Override
  public RowFile create(Path path, RowFile.RefusedRows refusals) throws IOException {
    return new TextRowFile(Storage.fileSystem(path, configuration).create(path, false), refusals);
  }

  private final class TextRowFile extends EncodedFile {
    private final FSDataOutputStream file;
    private final OutputStream out;
    private final Buffer lines = new Buffer();
    private long rawDataSize;

    TextRowFile(FSDataOutputStream file, RefusedRows refusals) throws IOException {
      super(encoder, guard, refusals);
      this.file = file;
      this.out = codec == null ? file : codec.createOutputStream(file);
      addFiller(headerLines);
    }

    @Override
    public void append(Writable record) throws IOException, RowEncoder.Unwritable {
      BinaryComparable text = (BinaryComparable) record;
      if (commentPrefix.length > 0
          && ByteSearch.startsWith(text.getBytes(), 0, text.getLength(), commentPrefix)) {
        throw new RowEncoder.Unwritable(
            "the line would be skipped as a comment; remove the target's forager.comment.prefix");
      }
      int start = lines.length();
      lines.write(text.getBytes(), 0, text.getLength());
      lines.write(lineEnd);
      int firstEnd =
          hasRecordDelimiter
              ? ByteSearch.indexOf(lines.array(), start, lines.length(), lineEnd)
              : ByteSearch.indexOf(lines.array(), start, lines.length(), (byte) '\n', (byte) '\r');
      if (firstEnd != start + text.getLength()) {
        lines.setLength(start);
        throw new RowEncoder.Unwritable(
            hasRecordDelimiter
                ? "a value holds the target's record delimiter"
                : "a value holds a line break; use ORC, or a delimited target ESCAPED BY '\\\\'");
      }
      rawDataSize += text.getLength();
      if (lines.length() >= BUFFER_BYTES) {
        drain();
      }
    }

    @Override
    public long length() {
      return file.getPos();
    }

    @Override
    public long finish() throws IOException {
      addFiller(footerLines);
      drain();
      out.close();
      return rawDataSize;
    }

    @Override
    public void abandon() throws IOException {
      try (file) {
        out.close();
      }
    }

    /** Lines for readers to skip in place of rows. */
    private void addFiller(long count) {
      for (long i = 0; i < count; i++) {
        lines.write(columnNames);
        lines.write(lineEnd);
      }
    }

    private void drain() throws IOException {
      out.write(lines.array(), 0, lines.length());
      lines.clear();
    }
  }
}
