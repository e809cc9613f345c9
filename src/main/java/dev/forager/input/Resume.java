package dev.forager.input;

import java.io.Serializable;

/**
 * Where an incremental load takes a file up.
 *
 * @param offset of the first byte that was not loaded before, after decompression
 * @param lineEnds how many come before it
 * @param midLine whether the last line that was loaded had no line end
 * @param seal for {@link TextFile#verify}
 * @param mayGrow whether a last line with no line end must wait
 */
public record Resume(long offset, long lineEnds, boolean midLine, long seal, boolean mayGrow)
    implements Serializable {}
