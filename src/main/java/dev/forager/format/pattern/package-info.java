/** Lines that RegexSerDe describes. The whole line must match, and each group is a column. */
package dev.forager.format.pattern;
