/**
 * Reads splits into batches, with a reader for each way that a table is stored. Text goes through a
 * parser of {@code format}, ORC is read directly, and the rest through its own InputFormat and
 * SerDe.
 */
package dev.forager.source.reader;
