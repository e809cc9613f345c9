package dev.forager.plan;

import dev.forager.error.Position;
import dev.forager.error.Printable;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The folder of an {@code INSERT OVERWRITE DIRECTORY}. It passes through a load as a table does,
 * under a name that no table can have.
 *
 * @param path as the script has it
 * @param local whether it is on the machine that launches the load
 */
public record Directory(String path, boolean local) {
  private static final Pattern NAME = Pattern.compile("(local )?directory '(.*)'", Pattern.DOTALL);
  private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{1,5});");

  /** The directory that a name stands for; empty for a table's name. */
  public static Optional<Directory> of(TableName name) {
    Matcher matcher = NAME.matcher(name.table());
    return matcher.matches()
        ? Optional.of(
            new Directory(
                ESCAPE
                    .matcher(matcher.group(2))
                    .replaceAll(escape ->
                        Matcher.quoteReplacement(
                            Character.toString(Integer.parseInt(escape.group(1), 16)))),
                matcher.group(1) != null))
        : Optional.empty();
  }

  /** Names are kept in lower case, so capitals are escaped. */
  public TableReference reference(Position position) {
    StringBuilder escaped = new StringBuilder();
    path.codePoints()
        .forEach(c ->
            escaped.append(
                c == '%' || Character.isISOControl(c) || Character.toLowerCase(c) != c
                    ? "%" + Integer.toHexString(c) + ";"
                    : Character.toString(c)));
    return new TableReference(null, named(escaped.toString()), position);
  }

  @Override
  public String toString() {
    return named(Printable.of(path));
  }

  private String named(String text) {
    return (local ? "local " : "") + "directory '" + text + "'";
  }
}
