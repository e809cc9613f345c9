package dev.forager.source.file;

import java.io.Serializable;

/**
 * The lines that a task read from one file, for the ledger.
 *
 * @param lineEnds how many line ends an editor would count
 * @param checksum of the bytes from {@code start} up to {@code end}
 * @param midLine whether the last line had no line end
 * @param waiting whether an unfinished line was left unread
 */
public record Extent(
    long start, long end, long lineEnds, long checksum, boolean midLine, boolean waiting)
    implements Serializable {}
