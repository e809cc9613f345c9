package dev.forager.sql.syntax;

import dev.forager.error.Position;
import org.jspecify.annotations.Nullable;

/**
 * A variable that a script uses before it sets it, so that its caller supplies it.
 *
 * @param pattern a regex that the whole value must match
 */
public record Parameter(
    String name,
    Position position,
    @Nullable String help,
    @Nullable String defaultValue,
    @Nullable String pattern) {}
