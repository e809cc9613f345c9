/**
 * Writes batches of rows to staged files, a partition at a time and in bounded memory. Each kind of
 * file has a subpackage, and {@code FileWriters} chooses among them. Nothing here makes a file
 * visible; that is the commit's job.
 */
package dev.forager.sink;
