package dev.forager.sql.syntax;

import dev.forager.error.Position;
import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.sql.syntax.ScriptSplitter.Piece;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Objects;

/**
 * Refuses what word processors and input methods put into a script. Hive's lexer drops such a
 * character in silence, so that a date in curly quotes becomes a subtraction.
 */
final class StrayCharacters {
  /** Pairs of a character and its ASCII twin, where Unicode's compatibility forms have none. */
  private static final String TWINS =
      "‘'’'‚'‛'′'´'「'」'“\"”\"„\"″\"«\"»\"‐-‑-‒-–-—-−-。.、,【[】]《<》>×*";

  private StrayCharacters() {}

  /** Refuses the first character in the range that stands for one of the ASCII {@code twins}. */
  static void checkFor(String twins, Piece piece, int from, int to) {
    for (int at = from; at < to; at++) {
      String twin = twin(piece.text().charAt(at));
      if (!twin.isEmpty() && twins.contains(twin)) {
        throw refusal(piece, at);
      }
    }
  }

  static UsageException refusal(Piece piece, int offset) {
    int character = piece.text().codePointAt(offset);
    Position position = Variables.positionIn(piece, offset);
    String name = Objects.requireNonNullElse(Character.getName(character), "unassigned");
    return new UsageException(
        position,
        String.format(
            Locale.ROOT,
            "Cannot read the character %s (U+%04X, %s). %s",
            Printable.of(Character.toString(character)),
            character,
            name.toLowerCase(Locale.ROOT),
            remedy(character)));
  }

  private static String remedy(int character) {
    if (!twin(character).isEmpty()) {
      return "Write the ASCII " + twin(character) + " in its place.";
    }
    return Character.isLetterOrDigit(character)
        ? "Put a name that has it in backticks, and a text in quotes."
        : "It means nothing in HiveQL: delete it, or put it in quotes.";
  }

  /** Empty if there is none. */
  private static String twin(int character) {
    if (character <= 0x7f) {
      return "";
    }
    int listed = TWINS.indexOf(character);
    String twin =
        listed >= 0
            ? TWINS.substring(listed + 1, listed + 2)
            : Normalizer.normalize(Character.toString(character), Normalizer.Form.NFKC);
    return twin.matches("\\p{Graph}") ? twin : "";
  }
}
