/**
 * Runs a statement's relations on batches of vectors: filters, projections, lateral views, lookup
 * joins and scripts. The classes here are its whole interface; the subpackages are its insides.
 */
package dev.forager.exec;
