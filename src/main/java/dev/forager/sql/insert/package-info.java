/**
 * Fits a query's rows to the table that they go into: its columns, its partitions and its buckets.
 */
package dev.forager.sql.insert;
