/**
 * Aggregates. Each task totals its own rows in a hash table and sends the states, which arrive
 * sorted by key and are merged. The common functions work on vectors, and Hive's evaluators serve
 * the rest.
 */
package dev.forager.exec.aggregate;
