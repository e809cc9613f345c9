/**
 * Holds a script's {@code PARTITION (...)} clauses against a table's keys. Values are spelled as
 * Hive spells them, so that both name the same folder.
 */
package dev.forager.table.hive.partition;
