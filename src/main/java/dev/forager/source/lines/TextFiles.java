package dev.forager.source.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.error.ForagerException;
import dev.forager.error.UsageException;
import dev.forager.format.TableCharset;
import dev.forager.format.csv.CsvSyntax;
import dev.forager.format.registry.TextLayout;
import dev.forager.plan.Setting;
import dev.forager.source.codec.Codec;
import dev.forager.source.file.FileContent;
import dev.forager.source.file.InputFile;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Opens the files of one layout. One thread uses it, for one file at a time. */
public final class TextFiles {
  private static final byte[] INVALID_UTF_8 = {(byte) 0xFF};
  private static final String REPLACEMENT_CHARACTER = "\uFFFD";

  /** The signatures of what is often mistaken for text. */
  private static final Map<String, String> NOT_TEXT =
      Map.of(
          "504b0304", "a zip archive or a spreadsheet. Unpack it, or save it as CSV",
          "fd377a585a00", "xz data. Unpack it, or compress it with gzip or zstd",
          "5041523115", "Parquet. Declare the table STORED AS PARQUET",
          "4f626a01", "Avro. Declare the table STORED AS AVRO",
          "53455106", "a SequenceFile. Declare the table STORED AS SEQUENCEFILE");

  private final TextLayout layout;
  private final Configuration configuration;
  private final Map<Charset, Encoding> encodings = new HashMap<>();
  private final Map<Charset, LineEnds> lineEnds = new HashMap<>();
  private final Charset unmarked;

  /** Fails if the layout cannot be read. */
  public TextFiles(TextLayout layout, Configuration configuration) {
    this.layout = layout;
    this.configuration = configuration;
    int unit = Encoding.unit(layout.charset());
    String order = layout.charset().name().contains("LE") ? "LE" : "BE";
    this.unmarked = unit == 1 ? layout.charset() : Charset.forName("UTF-" + 8 * unit + order);
    lineEnds.put(unmarked, lineEnds(unmarked));
  }

  /** Whether the lines of an uncompressed file can be found from its middle. */
  public boolean canSplit() {
    return layout.recordDelimiter().isEmpty() || encoding(unmarked).isSelfSynchronizing();
  }

  /** For lines that come from elsewhere, with no byte order mark. Null for UTF-8. */
  public @Nullable Transcoder transcoder() {
    return encoding(unmarked).transcoder();
  }

  public TextFile open(InputFile file) {
    FileContent content = new FileContent(file, configuration);
    try {
      String signature = Codec.signatureOf(content.head());
      ByteOrderMark mark = ByteOrderMark.of(signature);
      boolean marked = mark != null && agreesWith(mark.charset());
      if (!layout.lenient() && !marked) {
        checkIsText(file, signature, mark);
      }
      Charset charset = mark != null && marked ? mark.charset() : unmarked;
      return new TextFile(
          file,
          content,
          mark != null && marked ? mark.length() : 0,
          encoding(charset),
          lineEnds.computeIfAbsent(charset, this::lineEnds));
    } catch (RuntimeException e) {
      content.close();
      throw e;
    }
  }

  private boolean agreesWith(Charset marked) {
    int unit = Encoding.unit(marked);
    return marked.equals(unmarked) || (unit > 1 && unit == Encoding.unit(unmarked));
  }

  private void checkIsText(InputFile file, String signature, @Nullable ByteOrderMark mark) {
    if (mark != null) {
      throw notText(
          file,
          String.format(
              "%s text, by its byte order mark, but the table says %s. Set the table property"
                  + " '%s'='%1$s'",
              mark.charset(), layout.charset(), TableCharset.PROPERTY));
    }
    for (Codec codec : Codec.values()) {
      if (codec.hasSignature(signature)) {
        throw notText(
            file,
            file.isCompressed()
                ? "compressed twice. Unpack it once"
                : codec + " data, not text. Rename it to end in " + codec.extension());
      }
    }
    for (Map.Entry<String, String> kind : NOT_TEXT.entrySet()) {
      if (signature.startsWith(kind.getKey())) {
        throw notText(file, kind.getValue());
      }
    }
  }

  private static ForagerException notText(InputFile file, String kindAndRemedy) {
    return new ForagerException("Cannot read " + file.shown() + ": it is " + kindAndRemedy + ".");
  }

  private Encoding encoding(Charset charset) {
    return encodings.computeIfAbsent(
        charset,
        key ->
            new Encoding(
                key, layout.lenient() ? REPLACEMENT_CHARACTER.getBytes(UTF_8) : INVALID_UTF_8));
  }

  private LineEnds lineEnds(Charset charset) {
    Encoding encoding = encoding(charset);
    if (layout.recordDelimiter().isEmpty()) {
      CsvSyntax quoting = layout.quoting();
      return quoting == null || encoding.hasShiftStates()
          ? new Newlines(encoding)
          : new QuotedNewlines(encoding, quoting, layout.commentPrefix());
    }
    if (encoding.hasShiftStates()) {
      throw new UsageException(
          String.format(
              "Cannot use %s with %s, where a byte's meaning depends on those before it. Convert"
                  + " the files to UTF-8.",
              Setting.RECORD_DELIMITER.key(), charset));
    }
    return new RecordDelimiter(encoding, layout.recordDelimiter());
  }
}
