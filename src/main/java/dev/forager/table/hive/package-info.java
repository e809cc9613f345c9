/**
 * Publishes staged files so that a load is all or nothing. Each change to a table is one numbered
 * entry in a journal in the table's folder: writing the entry is the commit point, and anyone who
 * finds it unfinished can carry it out. {@code docs/commits.md} has the promises and the format.
 */
package dev.forager.table.hive;
