package dev.forager.source.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.format.registry.TextLayout;
import dev.forager.source.file.InputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Lines as Strings. */
public final class FileLines {
  private FileLines() {}

  public static List<String> read(Path path) throws IOException {
    InputFile file = new InputFile("file:" + path, Files.size(path), 0);
    List<String> lines = new ArrayList<>();
    try (TextFile text =
        new TextFiles(TextLayout.plain(UTF_8), new Configuration(false)).open(file)) {
      LineReader reader = new LineReader();
      text.read(reader, 0, TextFile.END);
      while (reader.fill()) {
        while (reader.next()) {
          lines.add(decode(reader, null));
        }
      }
    }
    return lines;
  }

  static String decode(LineReader line, Transcoder transcoder) {
    int length = line.end() - line.start();
    if (transcoder == null) {
      return new String(line.bytes(), line.start(), length, UTF_8);
    }
    byte[] utf8 = new byte[Transcoder.room(length)];
    return new String(
        utf8, 0, transcoder.toUtf8(line.bytes(), line.start(), line.end(), utf8, 0), UTF_8);
  }
}
