package dev.forager.source.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.bytes.ByteSearch;
import dev.forager.format.registry.TextLayout;
import dev.forager.source.file.InputFile;
import dev.forager.source.file.Prefix;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.hadoop.conf.Configuration;

/** Answers an incremental load's questions about a file's lines. One thread uses it. */
public final class LineProbe {
  private static final int WINDOW_BYTES = 4096;

  /** One landmark is taken from between each two of this many parts of a file. */
  private static final int PARTS = 8;

  /** A file of up to this size is read whole to choose its landmarks. */
  private static final int SMALL_BYTES = 4 * WINDOW_BYTES;

  /**
   * What a few small pieces of a file show.
   *
   * @param unended false if the file is known to end with a line end
   */
  public record Survey(Landmarks landmarks, boolean unended) {}

  private interface Question<T> {
    T ask(TextFile text) throws IOException;
  }

  private final TextLayout layout;
  private final TextFiles files;
  private final LineReader reader;
  private final byte[] comment;

  public LineProbe(TextLayout layout, Configuration configuration, LineReader reader) {
    this.layout = layout;
    this.files = new TextFiles(layout, configuration);
    this.reader = reader;
    this.comment = layout.commentPrefix().getBytes(UTF_8);
  }

  public boolean hasFooter() {
    return layout.footerLines() > 0;
  }

  /** Fails if the file is not text. It reads a few small pieces. */
  public Survey survey(InputFile file) {
    return ask(
        file,
        text -> {
          long tail = file.length() <= SMALL_BYTES ? 0 : text.startOfLast(WINDOW_BYTES);
          if (tail == 0) {
            List<Integer> lines = hashes(text, 0, SMALL_BYTES);
            boolean whole = !file.isCompressed() && file.length() <= SMALL_BYTES;
            return new Survey(
                Landmarks.spreadOver(whole ? withoutFooter(lines) : lines, whole),
                !whole || reader.hasUnread());
          }
          List<Integer> hashes = new ArrayList<>(Landmarks.lastRun(hashes(text, 0, WINDOW_BYTES)));
          for (int part = 1; part < PARTS; part++) {
            long near = file.length() / PARTS * part;
            long start = text.cutPoint(near, near + WINDOW_BYTES);
            if (start != TextFile.END) {
              hashes(text, start, start + WINDOW_BYTES).stream().limit(1).forEach(hashes::add);
            }
          }
          List<Integer> last = Landmarks.lastRun(withoutFooter(hashes(text, tail, TextFile.END)));
          hashes.addAll(last);
          return new Survey(new Landmarks(hashes, last.size()), reader.hasUnread());
        });
  }

  /** Looks for the landmarks among the lines before an offset. */
  public Landmarks.Search find(InputFile file, Landmarks landmarks, long before) {
    return ask(file, text -> search(text, landmarks, before));
  }

  /** The zeros before the first line, where a writer went on at its old place after truncation. */
  public Prefix hole(InputFile file) {
    return ask(file, TextFile::hole);
  }

  /** All up to the end of the landmarks' last line, if the file has that line in one place. */
  public Optional<Prefix> upTo(InputFile file, Landmarks landmarks) {
    return ask(
        file,
        text -> {
          OptionalLong end = search(text, landmarks, TextFile.END).end();
          return end.isEmpty() ? Optional.empty() : Optional.of(prefix(text, end.getAsLong()));
        });
  }

  /** All of the file's lines that have ended. */
  public Prefix allLines(InputFile file) {
    return ask(file, text -> prefix(text, TextFile.END));
  }

  public boolean endsMidLine(InputFile file) {
    return ask(
        file,
        text -> {
          text.read(reader, text.startOfLast(WINDOW_BYTES), TextFile.END);
          reader.passAll();
          return reader.linesPassed() > 0 && !reader.isTerminated();
        });
  }

  private Prefix prefix(TextFile text, long end) throws IOException {
    text.readTracked(reader, 0, end, true);
    reader.passAll();
    return Prefix.EMPTY.plus(text.extent(reader, 0));
  }

  private Landmarks.Search search(TextFile text, Landmarks landmarks, long end) throws IOException {
    Landmarks.Search search = new Landmarks.Search(landmarks);
    text.readEnded(reader, 0, end);
    while (!landmarks.hashes().isEmpty() && nextRow(text, 0)) {
      search.see(Landmarks.hash(reader), reader.reached());
    }
    return search;
  }

  private List<Integer> withoutFooter(List<Integer> lines) {
    return lines.subList(0, Math.max(0, lines.size() - layout.footerLines()));
  }

  private List<Integer> hashes(TextFile text, long start, long end) throws IOException {
    List<Integer> hashes = new ArrayList<>();
    text.readEnded(reader, start, end);
    while (nextRow(text, start == 0 ? layout.headerLines() : 0)) {
      hashes.add(Landmarks.hash(reader));
    }
    return hashes;
  }

  /** Headers, comments and blank lines are alike in files that have nothing else in common. */
  private boolean nextRow(TextFile text, long headerLines) throws IOException {
    while (reader.advance()) {
      boolean isComment =
          comment.length > 0
              && ByteSearch.startsWith(reader.bytes(), reader.start(), reader.end(), comment);
      if (reader.number() > headerLines && !isComment && !text.isBlank(reader)) {
        return true;
      }
    }
    return false;
  }

  private <T> T ask(InputFile file, Question<T> question) {
    try (TextFile text = files.open(file)) {
      return question.ask(text);
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }
}
