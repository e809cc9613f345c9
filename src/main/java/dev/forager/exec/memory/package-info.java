/**
 * Divides the heap among those that can fill it: operators, writers and caches. Nothing else in a
 * task asks how large the heap is.
 */
package dev.forager.exec.memory;
