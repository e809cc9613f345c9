/**
 * Window functions, over rows that arrive sorted by partition and order. A partition is kept in
 * pages that may spill, so no function needs memory for all of its rows.
 */
package dev.forager.exec.window;
