package dev.forager.sql.syntax;

import dev.forager.error.Position;
import dev.forager.error.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts a script at its semicolons. Comments become spaces, so that nothing else moves. */
final class ScriptSplitter {
  /** A statement or a line comment, and where it starts. */
  record Piece(String text, Position position) {}

  /** A script's statements, and its {@code --} comments without the dashes. */
  record Pieces(List<Piece> statements, List<Piece> comments) {}

  /** These take paths, in which a slash and a star open no comment. */
  private static final Pattern TAKES_PATHS =
      Pattern.compile("(?i)(set|add|dfs|source|delete\\s+(jar|file)s?)\\s");

  private final String script;
  private final @Nullable String file;
  private final List<Piece> statements = new ArrayList<>();
  private final List<Piece> comments = new ArrayList<>();
  private final StringBuilder current = new StringBuilder();
  private final Quoting quoting = new Quoting();

  private int at;
  private int line = 1;
  private int lineStart;
  private Position statementStart = new Position(1, 1);
  private Position quoteStart = statementStart;

  private ScriptSplitter(String script, @Nullable String file) {
    this.file = file;
    this.script = script.replaceFirst("^\uFEFF", "").replace("\r\n", "\n").replace('\r', '\n');
  }

  static Pieces split(String script) {
    return new ScriptSplitter(script, null).split();
  }

  static Pieces split(String script, String file) {
    return new ScriptSplitter(script, file).split();
  }

  private Pieces split() {
    while (at < script.length()) {
      if (!quoting.isPlain()) {
        take(script.charAt(at));
      } else if (script.startsWith("--", at)) {
        int end = script.indexOf('\n', at);
        end = end < 0 ? script.length() : end;
        comments.add(new Piece(script.substring(at + 2, end).strip(), here()));
        blankUntil(end);
      } else if (script.startsWith("/*", at) && !TAKES_PATHS.matcher(current).lookingAt()) {
        int end = script.indexOf("*/", at + 2);
        if (end < 0) {
          throw new UsageException(here(), "This comment is never closed with */.");
        }
        blankUntil(end + 2);
      } else if (script.charAt(at) == ';') {
        endStatement();
        at++;
      } else {
        quoteStart = here();
        // Pasted scripts often hold no-break and full-width spaces.
        take(Character.isSpaceChar(script.charAt(at)) ? ' ' : script.charAt(at));
      }
    }
    if (quoting.isInLiteral() || quoting.isInName()) {
      StrayCharacters.checkFor(
          "'\"`", new Piece(current.toString(), statementStart), 0, current.length());
      throw new UsageException(quoteStart, "This quote is never closed.");
    }
    endStatement();
    return new Pieces(statements, comments);
  }

  private void blankUntil(int end) {
    while (at < end) {
      take(script.charAt(at) == '\n' ? '\n' : ' ');
    }
  }

  private void take(char character) {
    if (current.isEmpty()) {
      statementStart = here();
    }
    if (!current.isEmpty() || !Character.isWhitespace(character)) {
      current.append(character);
    }
    quoting.advance(character);
    at++;
    if (character == '\n') {
      line++;
      lineStart = at;
    }
  }

  private void endStatement() {
    if (!current.isEmpty()) {
      statements.add(new Piece(current.toString().stripTrailing(), statementStart));
      current.setLength(0);
    }
  }

  private Position here() {
    return new Position(line, at - lineStart + 1, file);
  }
}
