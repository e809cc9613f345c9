/**
 * Runs the steps of a query by pushing batches from its sources to its outputs. Columns are pulled
 * the other way, while the steps are built, so each step carries only those that are used.
 */
package dev.forager.query.step;
