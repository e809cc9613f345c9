package dev.forager.sql.syntax;

import dev.forager.error.UsageException;
import dev.forager.sql.syntax.ScriptSplitter.Piece;
import dev.forager.sql.syntax.ScriptSplitter.Pieces;
import java.util.List;
import java.util.function.Consumer;

/** A script that arrives a few statements at a time, and whose variables last between those. */
public final class Dialogue {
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
      return open.isEmpty() || StatementWalk.isExit(open);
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
    Pieces pieces = ScriptSplitter.split(text);
    declareDefaults(pieces);
    return new StatementWalk(variables, this::declareDefaults, runner).read(pieces);
  }

  /** A name is declared only once, so a use that fails must not stand in a later default's way. */
  private void declareDefaults(Pieces pieces) {
    variables.declare(
        Parameters.of(pieces).stream().filter(each -> each.defaultValue() != null).toList());
  }
}
