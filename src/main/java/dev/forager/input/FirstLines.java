package dev.forager.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.error.ForagerException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The beginning of one file, for looking at a format that nobody has described yet. */
public final class FirstLines {
  private static final int MOST_CHARACTERS = 8 << 20;

  private FirstLines() {}

  /**
   * Up to {@code count} lines, blank ones included, and fewer if they pass 8 million characters.
   * The file is decompressed by its extension. Bytes that are invalid in the charset become U+FFFD.
   *
   * @param path a full path, as {@code Storage.qualify} gives it
   */
  public static List<String> read(
      String path, Charset charset, int count, Configuration configuration) {
    InputFile file =
        Listing.find(path, configuration)
            .orElseThrow(
                () ->
                    new ForagerException(
                        "Cannot read " + Locations.shown(path) + ": no such file."));
    List<String> lines = new ArrayList<>();
    long characters = 0;
    try (TextFile text = new TextFiles(TextLayout.plain(charset), configuration).open(file)) {
      LineReader reader = new LineReader();
      text.read(reader, 0, TextFile.END);
      while (lines.size() < count && characters < MOST_CHARACTERS) {
        if (reader.next()) {
          lines.add(decode(reader, text.transcoder()));
          characters += reader.end() - reader.start();
        } else if (!reader.fill()) {
          break;
        }
      }
    } catch (IOException e) {
      throw file.unreadable(e);
    }
    return lines;
  }

  static String decode(LineReader line, @Nullable Transcoder transcoder) {
    int length = line.end() - line.start();
    if (transcoder == null) {
      return new String(line.bytes(), line.start(), length, UTF_8);
    }
    byte[] utf8 = new byte[Transcoder.room(length)];
    return new String(
        utf8, 0, transcoder.toUtf8(line.bytes(), line.start(), line.end(), utf8, 0), UTF_8);
  }
}
