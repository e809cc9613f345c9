/**
 * Hive's tables, whose rows are the files in their folders. Each change to one is a numbered entry
 * in a journal in its folder: writing the entry is the commit point, and anyone who finds it
 * unfinished can carry it out. {@code docs/internals/journal.md} has the protocol.
 */
package dev.forager.table.hive;
