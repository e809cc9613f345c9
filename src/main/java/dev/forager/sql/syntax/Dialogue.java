package dev.forager.sql.syntax;

import dev.forager.error.UsageException;
import dev.forager.sql.syntax.ScriptSplitter.Piece;
import dev.forager.sql.syntax.ScriptSplitter.Pieces;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** A script that arrives a few statements at a time, and whose variables last between those. */
public final class Dialogue {
  private static final Pattern EXIT = Pattern.compile("(?i)exit|quit");
  private static final String NEXT = "next";

  private final Variables variables;

  public Dialogue(ScriptArguments arguments) {
    variables = new Variables(arguments, List.of());
  }

  /** Whether the text leaves no statement, quote or comment open. A quit needs no semicolon. */
  public static boolean isComplete(String text) {
    try {
      List<Piece> pieces = ScriptSplitter.split(text + "\n" + NEXT).statements();
      String last = pieces.get(pieces.size() - 1).text();
      String open = last.substring(0, last.length() - NEXT.length()).strip();
      return open.isEmpty() || EXIT.matcher(open).matches();
    } catch (UsageException unclosed) {
      return false;
    }
  }

  /**
   * Hands over each statement before it reads the next, so that no {@code SET} behind a failure
   * counts.
   *
   * @return false if the text ends the dialogue
   */
  public boolean take(String text, Consumer<Statement> runner) {
    return take(ScriptSplitter.split(text), new SourcedFiles(), runner);
  }

  private boolean take(Pieces pieces, SourcedFiles files, Consumer<Statement> runner) {
    // A name is declared only once, so a use that fails must not stand in a later default's way.
    variables.declare(
        Parameters.of(pieces).stream().filter(each -> each.defaultValue() != null).toList());
    for (Piece piece : pieces.statements()) {
      if (EXIT.matcher(piece.text()).matches() || !take(piece, files, runner)) {
        return false;
      }
    }
    return true;
  }

  private boolean take(Piece piece, SourcedFiles files, Consumer<Statement> runner) {
    try {
      Optional<Piece> path = Commands.sourcedPath(piece);
      if (path.isPresent()) {
        return files.within(variables.asText(path.get()), inner -> take(inner, files, runner));
      }
      runner.accept(Commands.read(piece, variables));
      return true;
    } catch (UsageException e) {
      throw e.at(piece.position());
    }
  }
}
