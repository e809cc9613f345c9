/**
 * What every stage shares about Hive's column vectors: which vector holds which type, and how
 * batches pass from one stage to the next.
 */
package dev.forager.vector;
