/**
 * The evaluator. An expression is a graph of kernels, each of which fills one vector for just the
 * rows that somebody asks for, and at most once for each row of a batch.
 */
package dev.forager.exec.kernel;
