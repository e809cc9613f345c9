/**
 * Turns UTF-8 lines into rows of column vectors, or says what is wrong with them. This package
 * holds what callers see of a parser. Each line format has a subpackage, and {@code registry} knows
 * them all.
 */
package dev.forager.format;
