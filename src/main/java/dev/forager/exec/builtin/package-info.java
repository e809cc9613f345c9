/**
 * Versions of the functions that log jobs live on, which work on vectors and bytes with no object
 * for a row. Each takes the ordinary values and leaves the odd ones to Hive's own function, and a
 * differential test holds it to Hive's results, apart from the corrections that the manual lists.
 */
package dev.forager.exec.builtin;
