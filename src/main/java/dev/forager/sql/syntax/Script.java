package dev.forager.sql.syntax;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.forager.error.UsageException;
import dev.forager.sql.syntax.ScriptSplitter.Piece;
import dev.forager.sql.syntax.ScriptSplitter.Pieces;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A HiveQL script, split into statements and waiting for its arguments. */
public final class Script {
  /** In characters, with the files that it reads. */
  public static final int MAX_LENGTH = 4 << 20;

  private static final Pattern EXIT = Pattern.compile("(?i)exit|quit");

  private final Pieces pieces;

  private Script(Pieces pieces) {
    this.pieces = pieces;
  }

  public static Script of(String text) {
    if (text.length() > MAX_LENGTH) {
      throw new UsageException("The script is over 4 MiB. Put its data in a file, and load that.");
    }
    return new Script(ScriptSplitter.split(text));
  }

  /**
   * Also those of the files that it reads with {@code SOURCE}, if their paths have no variables.
   */
  public List<Parameter> parameters() {
    return Parameters.of(new SourcedFiles().inlined(pieces));
  }

  /** Parses every statement, so that a fault anywhere is found before any of them runs. */
  public List<Statement> statements(ScriptArguments arguments) {
    List<Statement> statements = new ArrayList<>();
    read(pieces, new Variables(arguments, parameters()), new SourcedFiles(), statements);
    return List.copyOf(statements);
  }

  /** Tells whether the script goes on, which it does not after {@code EXIT}. */
  @CanIgnoreReturnValue
  private static boolean read(
      Pieces pieces, Variables variables, SourcedFiles files, List<Statement> statements) {
    for (Piece piece : pieces.statements()) {
      if (EXIT.matcher(piece.text()).matches()) {
        return false;
      }
      try {
        Optional<Piece> path = Commands.sourcedPath(piece);
        if (path.isEmpty()) {
          statements.add(Commands.read(piece, variables));
        } else if (!files.within(
            variables.asText(path.get()),
            inner -> {
              variables.declare(Parameters.of(inner));
              return read(inner, variables, files, statements);
            })) {
          return false;
        }
      } catch (UsageException e) {
        throw e.at(piece.position());
      }
    }
    return true;
  }
}
