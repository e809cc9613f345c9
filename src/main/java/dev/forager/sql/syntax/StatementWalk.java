package dev.forager.sql.syntax;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.forager.error.UsageException;
import dev.forager.sql.syntax.ScriptSplitter.Piece;
import dev.forager.sql.syntax.ScriptSplitter.Pieces;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Reads statements in order, with those of each file that {@code SOURCE} names in its place.
 *
 * @param onSource hears of each such file before its first statement is read
 * @param taker gets each statement before the next is read
 */
record StatementWalk(Variables variables, Consumer<Pieces> onSource, Consumer<Statement> taker) {
  private static final Pattern EXIT = Pattern.compile("(?i)exit|quit");

  static boolean isExit(String text) {
    return EXIT.matcher(text).matches();
  }

  /** Tells whether the script goes on, which it does not after {@code EXIT}. */
  @CanIgnoreReturnValue
  boolean read(Pieces pieces) {
    return read(pieces, new SourcedFiles());
  }

  private boolean read(Pieces pieces, SourcedFiles files) {
    for (Piece piece : pieces.statements()) {
      if (isExit(piece.text()) || !read(piece, files)) {
        return false;
      }
    }
    return true;
  }

  private boolean read(Piece piece, SourcedFiles files) {
    try {
      Optional<Piece> path = Commands.sourcedPath(piece);
      if (path.isEmpty()) {
        taker.accept(Commands.read(piece, variables));
        return true;
      }
      return files.within(
          variables.asText(path.get()),
          inner -> {
            onSource.accept(inner);
            return read(inner, files);
          });
    } catch (UsageException e) {
      throw e.at(piece.position());
    }
  }
}
