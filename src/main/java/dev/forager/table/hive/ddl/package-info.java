/**
 * Carries out the statements that are not queries on the metastore's records, as Hive 4 would.
 * Those that reach a table's files go through its journal.
 */
package dev.forager.table.hive.ddl;
