/**
 * Rows as bytes, and the local files that take them when memory is full. Whoever spills owns the
 * file, and it goes when it is closed.
 */
package dev.forager.exec.spill;
