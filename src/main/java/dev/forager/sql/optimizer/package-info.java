/**
 * Rewrites a query's relations into ones that give the same rows with less work. It also works out
 * which partitions they can do without.
 */
package dev.forager.sql.optimizer;
