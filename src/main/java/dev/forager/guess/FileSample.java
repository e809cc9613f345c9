package dev.forager.guess;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.bytes.ByteSearch;
import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.format.TableCharset;
import dev.forager.format.csv.CsvSyntax;
import dev.forager.format.registry.TextLayout;
import dev.forager.source.file.InputFile;
import dev.forager.source.file.Lister;
import dev.forager.source.file.Locations;
import dev.forager.source.lines.LineReader;
import dev.forager.source.lines.TextFile;
import dev.forager.source.lines.TextFiles;
import dev.forager.source.lines.Transcoder;
import dev.forager.storage.Storage;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The first lines of a file, read as a load would read them. */
final class FileSample {
  private static final int MOST_LINES = 10_000;
  private static final int MOST_BYTES = 4 << 20;

  /** Past this share of lines that are not valid text, the charset must be wrong. */
  private static final double MOST_INVALID = 0.05;

  /** A line, or a CSV record of several. The index counts those; the number is an editor's. */
  static final class Line {
    private final int index;
    private final long number;
    private final byte[] bytes;
    private final String text;

    private Line(int index, long number, byte[] bytes) {
      this.index = index;
      this.number = number;
      this.bytes = bytes;
      text = new String(bytes, UTF_8);
    }

    int index() {
      return index;
    }

    long number() {
      return number;
    }

    byte[] bytes() {
      return bytes;
    }

    String text() {
      return text;
    }
  }

  /** The lines that are not blank, and roughly how many times as long the whole input is. */
  private record Portion(List<Line> lines, double scale) {}

  private final String location;
  private final List<InputFile> files;
  private final InputFile file;
  private final Charset charset;
  private final Configuration configuration;
  private final Map<TextLayout, Portion> portions = new HashMap<>();

  private FileSample(String location, Charset charset, Configuration configuration) {
    this.location = location;
    this.charset = charset;
    this.configuration = configuration;
    files = new Lister(configuration).match(location).files();
    file =
        files.stream()
            .max(Comparator.comparingLong(InputFile::weight))
            .orElseThrow(() -> refusal("it holds no finished file."));
  }

  /** TableSamples a file, or the largest file of a folder or a glob. */
  static FileSample read(String userPath, @Nullable String encoding, Configuration configuration) {
    String location =
        userPath.matches("(?s)\\w+:/.*")
            ? Storage.qualify(userPath, configuration)
            : Storage.qualifyLocal(userPath, configuration);
    FileSample sample = new FileSample(location, charset(encoding), configuration);
    sample.checkIsText();
    return sample;
  }

  private static Charset charset(@Nullable String encoding) {
    try {
      return encoding == null ? UTF_8 : Charset.forName(encoding.strip());
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "Cannot use --encoding %s: it must be a charset that Java knows, such as GBK or UTF-16."
              .formatted(Printable.of(String.valueOf(encoding))));
    }
  }

  private void checkIsText() {
    List<Line> lines = filledLines();
    if (lines.isEmpty()) {
      throw refusal("it has no lines of text.");
    }
    List<Line> invalid =
        lines.stream()
            .filter(line -> !ByteSearch.isUtf8(line.bytes, 0, line.bytes.length))
            .toList();
    if (invalid.size() > lines.size() * MOST_INVALID) {
      throw refusal(
          ("%d of its first %d lines are not valid %s, such as line %d:\n  %s\n"
                  + "If it is text, name its charset with --encoding, such as GBK or windows-1252.")
              .formatted(
                  invalid.size(),
                  lines.size(),
                  charset,
                  invalid.get(0).number,
                  Quotes.excerpt(invalid.get(0).text)));
    }
    if (lines.stream().allMatch(line -> line.text.matches("(?s)(?:.?\0.?)++"))) {
      throw refusal("every other byte is zero. Try --encoding UTF-16LE or UTF-16BE.");
    }
  }

  ForagerException refusal(String cause) {
    return new ForagerException(
        "Cannot tell the format of " + Locations.shown(location) + ": " + cause);
  }

  String location() {
    return location;
  }

  InputFile file() {
    return file;
  }

  Charset charset() {
    return charset;
  }

  List<Line> filledLines() {
    return filledLines(null);
  }

  /** With CSV quoting, the lines of a quoted field are joined. */
  List<Line> filledLines(@Nullable CsvSyntax quoting) {
    return portion(quoting).lines();
  }

  /** Exactly 1 if the sample is the whole input. */
  double scale() {
    double weight = files.stream().mapToDouble(InputFile::weight).sum();
    return portion(null).scale() * weight / file.weight();
  }

  /** Whether an uncompressed file's last line has no line end. */
  boolean endsInMidLine() {
    if (file.isCompressed()) {
      return false;
    }
    Path path = new Path(file.path());
    byte[] tail = new byte[(int) Math.min(file.length(), "\n\n".getBytes(charset).length / 2)];
    try (FSDataInputStream in = Storage.fileSystem(path, configuration).open(path)) {
      in.readFully(file.length() - tail.length, tail);
    } catch (IOException e) {
      throw file.unreadable(e);
    }
    return ByteSearch.indexOf(tail, 0, tail.length, (byte) '\n', (byte) '\r') < 0;
  }

  private Portion portion(@Nullable CsvSyntax quoting) {
    return portions.computeIfAbsent(
        new TextLayout(charset, "", quoting, "", 0, 0, false), this::readPortion);
  }

  private Portion readPortion(TextLayout layout) {
    List<Line> lines = new ArrayList<>();
    try (TextFile text = open(layout)) {
      LineReader reader = new LineReader();
      text.read(reader, 0, TextFile.END);
      int index = 0;
      while (reader.fill()) {
        while (reader.next()) {
          if (!lines.isEmpty() && (index >= MOST_LINES || reader.offset() >= MOST_BYTES)) {
            return new Portion(lines, Math.max(2, (double) file.weight() / reader.offset()));
          }
          Line line = new Line(index++, reader.number(), toUtf8(reader, text.transcoder()));
          if (!line.text.isBlank() && !reader.isTooLong()) {
            lines.add(line);
          }
        }
      }
      return new Portion(lines, 1);
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  private TextFile open(TextLayout layout) {
    try {
      return new TextFiles(layout, configuration).open(file);
    } catch (ForagerException e) {
      String message = String.valueOf(e.getMessage());
      // The reader's remedy for a wrong charset is a table property, and there is no table yet.
      throw message.contains(TableCharset.PROPERTY)
          ? new ForagerException(message + "\nTo have that set, pass it as --encoding.", e)
          : e;
    }
  }

  private static byte[] toUtf8(LineReader line, @Nullable Transcoder transcoder) {
    if (transcoder == null) {
      return Arrays.copyOfRange(line.bytes(), line.start(), line.end());
    }
    byte[] room = new byte[Transcoder.room(line.end() - line.start())];
    return Arrays.copyOf(room, transcoder.toUtf8(line.bytes(), line.start(), line.end(), room, 0));
  }
}
