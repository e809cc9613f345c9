package dev.forager.table;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A text that is stored with a table, and changes together with a load or not at all.
 *
 * @param expected what the load read, or null if there was nothing; any other text fails the load
 */
public record Checkpoint(String key, @Nullable String expected, String text)
    implements Serializable {}
