/**
 * Turns a source's files into batches of rows, and accounts for every line. The driver plans
 * splits, workers scan them, and the commit step sums up what the workers found.
 */
package dev.forager.source;
