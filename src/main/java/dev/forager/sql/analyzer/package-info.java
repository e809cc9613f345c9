/**
 * Queries, from Hive's syntax tree to a {@code Relation}. Reading a query needs no catalog and
 * refuses what Forager cannot run; binding it later resolves its names and types.
 */
package dev.forager.sql.analyzer;
