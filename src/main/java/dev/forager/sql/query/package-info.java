/**
 * Reads the clauses of a query from Hive's syntax tree, and refuses what Forager cannot run. It
 * needs no catalog, so a whole script is checked before any of it runs.
 */
package dev.forager.sql.query;
