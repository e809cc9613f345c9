/**
 * Hive's own functions and the user's: which exist, and how they are called with an object for each
 * value. It also holds the thread-bound state that they expect of Hive.
 */
package dev.forager.exec.udf;
