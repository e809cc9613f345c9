/**
 * Writes batches of rows to staged files, a partition at a time and in bounded memory. ORC and
 * delimited text are written straight from the vectors, and any other table through its own SerDe
 * and OutputFormat. Nothing here makes a file visible; that is the commit's job.
 */
package dev.forager.sink;
