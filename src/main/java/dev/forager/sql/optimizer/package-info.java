/**
 * Rewrites an analyzed statement into one that gives the same rows with less work: {@code
 * Optimizer} applies each {@code Rule} in turn. It also tells the driver which partitions to ask
 * the catalog for, and what needs a single task.
 */
package dev.forager.sql.optimizer;
