package dev.forager.plan.ddl;

import dev.forager.error.Position;
import dev.forager.error.UsageException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code PARTITION (...)} clause, not yet held against a table. It is empty if there is none. */
public record PartitionSpec(List<KeyTerm> terms) {
  /**
   * One key.
   *
   * @param operator {@code =}, or in {@code DROP PARTITION} any comparison
   * @param value null where only the key is named
   * @param number whether the value is a number without quotes, which it spells as written
   */
  public record KeyTerm(
      String key, String operator, @Nullable String value, boolean number, Position position) {}

  public boolean isEmpty() {
    return terms.isEmpty();
  }

  /** This clause, if each of its keys has a value. */
  public PartitionSpec fixed() {
    for (KeyTerm term : terms) {
      if (term.value() == null) {
        throw new UsageException(
            term.position(),
            "Cannot leave " + term.key() + " without a value: only INSERT takes it from the rows.");
      }
    }
    return this;
  }
}
