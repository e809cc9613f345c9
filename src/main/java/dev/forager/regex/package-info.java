/**
 * Regular expressions on UTF-8 bytes, with no String made for a line. A pattern gives the groups
 * that {@code java.util.regex} gives: a byte-level machine runs the patterns whose every part it
 * knows, and the JDK runs the rest.
 */
package dev.forager.regex;
