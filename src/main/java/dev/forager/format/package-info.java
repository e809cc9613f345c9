/**
 * Turns UTF-8 lines into rows of column vectors, or says what is wrong with them. {@link
 * dev.forager.format.Formats} picks the parser for a table's SerDe. Each format has a subpackage,
 * and all share the type conversions of {@code convert}.
 */
package dev.forager.format;
