/**
 * Delimited text, as LazySimpleSerDe and MultiDelimitSerDe describe it. A line is a struct, and
 * each level of nesting has its own separator.
 */
package dev.forager.format.delimited;
