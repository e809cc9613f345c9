package dev.forager.error;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A place in a script. Lines and columns count from 1.
 *
 * @param file null unless the place is in a file that the script reads with {@code SOURCE}
 */
public record Position(int line, int column, @Nullable String file) implements Serializable {
  public Position(int line, int column) {
    this(line, column, null);
  }

  /** This place, in that file unless it has one already. */
  public Position in(@Nullable String other) {
    return file == null ? new Position(line, column, other) : this;
  }

  @Override
  public String toString() {
    return (file == null ? "" : Printable.of(file) + ", ") + "line " + line + ", column " + column;
  }
}
