package dev.forager.cli.shell;

import dev.forager.sql.syntax.Dialogue;
import java.util.List;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Tells JLine where a statement ends, and which word the cursor is in. */
final class StatementLines implements Parser {
  @Override
  public ParsedLine parse(String line, int cursor, ParseContext context) {
    if (context == ParseContext.ACCEPT_LINE && !Dialogue.isComplete(line)) {
      throw new EOFError(-1, -1, "The statement goes on");
    }
    int start = cursor;
    while (start > 0 && isInName(line.charAt(start - 1))) {
      start--;
    }
    return new WordAtCursor(line, cursor, line.substring(start, cursor));
  }

  private static boolean isInName(char character) {
    return Character.isLetterOrDigit(character) || character == '_' || character == '.';
  }

  /** A backslash belongs to HiveQL. */
  @Override
  public boolean isEscapeChar(char character) {
    return false;
  }

  /** The word is the name, perhaps with dots in it, that ends at the cursor. */
  private record WordAtCursor(String line, int cursor, String word)
      implements CompletingParsedLine {
    @Override
    public int wordCursor() {
      return word.length();
    }

    @Override
    public int wordIndex() {
      return 0;
    }

    @Override
    public List<String> words() {
      return List.of(word);
    }

    @Override
    public CharSequence escape(CharSequence candidate, boolean complete) {
      return candidate;
    }

    @Override
    public int rawWordCursor() {
      return word.length();
    }

    @Override
    public int rawWordLength() {
      return word.length();
    }
  }
}
