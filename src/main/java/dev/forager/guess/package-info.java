/**
 * Writes a load script for a file that nobody has described. Each kind of format proposes a table
 * from a sample, and the parser that a load would use judges the proposal.
 */
package dev.forager.guess;
