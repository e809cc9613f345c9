package dev.forager.sink.text;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteSearch;
import dev.forager.format.Formats;
import dev.forager.format.csv.CsvSyntax;
import dev.forager.format.delimited.Syntax;
import dev.forager.plan.Column;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Settings;
import dev.forager.plan.Target;
import dev.forager.sink.EncodedFile;
import dev.forager.sink.FileWriterFactory;
import dev.forager.sink.LossyValue;
import dev.forager.sink.OutputCodecs;
import dev.forager.sink.RowEncoder;
import dev.forager.sink.RowFile;
import dev.forager.sink.ValueGuard;
import dev.forager.source.lines.TextLayout;
import dev.forager.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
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
    Charset charset = TranscodingEncoder.charset(table);
    TextLayout layout = TextLayout.of(table, Settings.NONE);
    String recordDelimiter = layout.recordDelimiter();
    this.configuration = configuration;
    this.encoder = Encoders.of(target, configuration);
    this.guard = new ValueGuard(table.columns(), LossyValue.ofSerde(table, settings));
    this.commentPrefix = layout.commentPrefix().getBytes(charset);
    this.codec =
        codecName(table, settings)
            .map(name -> OutputCodecs.create(OutputCodecs.standIn(name), configuration))
            .orElse(null);
    this.hasRecordDelimiter = !recordDelimiter.isEmpty();
    this.lineEnd = (hasRecordDelimiter ? recordDelimiter : "\n").getBytes(charset);
    this.columnNames = columnNames(table).getBytes(charset);
    this.headerLines = layout.headerLines();
    this.footerLines = layout.footerLines();
    if (!BinaryComparable.class.isAssignableFrom(encoder.recordClass())) {
      throw new IllegalArgumentException(table.serde() + " gives no text. Check its STORED AS.");
    }
  }

  public static boolean writes(Descriptor table) {
    return List.of(
            "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat",
            "org.apache.hadoop.hive.ql.io.IgnoreKeyTextOutputFormat",
            "org.apache.hadoop.mapred.TextOutputFormat")
        .contains(table.outputFormat());
  }

  /**
   * Whether files with this extension may be laid end to end. Not all readers take other codecs so.
   */
  public static boolean canConcatenate(Descriptor table, String extension) {
    TextLayout layout = TextLayout.of(table, Settings.NONE);
    return writes(table)
        && (extension.isEmpty() || extension.equals(".gz"))
        && layout.headerLines() == 0
        && layout.footerLines() == 0;
  }

  /** The LZO input format passes over any file that is not named {@code *.lzo}. */
  private static Optional<String> codecName(Descriptor table, Settings settings) {
    return table.inputFormat().equals("com.hadoop.mapred.DeprecatedLzoTextInputFormat")
        ? Optional.of(OutputCodecs.LZOP)
        : OutputCodecs.requested(settings);
  }

  private static String columnNames(Descriptor table) {
    String separator =
        switch (Formats.canonicalSerde(table)) {
          case Formats.SIMPLE, Formats.MULTI_DELIMIT ->
              new String(Syntax.of(table).separator(0, ""), StandardCharsets.UTF_8);
          case Formats.CSV -> CsvSyntax.of(new Settings(table.properties())).separator();
          default -> ",";
        };
    return String.join(separator, table.columns().stream().map(Column::name).toList());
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
  public RowFile create(Path path, RowFile.Refusals refusals) throws IOException {
    return new TextFile(Storage.fileSystem(path, configuration).create(path, false), refusals);
  }

  private final class TextFile extends EncodedFile {
    private final FSDataOutputStream file;
    private final OutputStream out;
    private final Buffer lines = new Buffer();
    private long rawDataSize;

    TextFile(FSDataOutputStream file, Refusals refusals) throws IOException {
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
      lines.setLength(0);
    }
  }
}
