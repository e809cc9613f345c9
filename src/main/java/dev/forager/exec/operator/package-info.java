/**
 * Runs a query by pushing batches from its sources to its outputs, with an operator for each kind
 * of relation. Columns are pulled the other way, while the operators are built, so each carries
 * only those that are used.
 */
package dev.forager.exec.operator;
