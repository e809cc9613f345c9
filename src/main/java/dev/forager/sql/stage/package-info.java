/**
 * Cuts optimized relations into stages. It chooses how each join runs, by the sizes of the sources'
 * files, and how many partitions each exchange has.
 */
package dev.forager.sql.stage;
