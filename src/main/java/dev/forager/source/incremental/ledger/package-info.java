/**
 * Which lines of which files earlier loads have taken. The rule is that a file continues a loaded
 * one if it begins with all that was loaded of it and shows one more {@code MatchEvidence} of being
 * that file. Any other file is new, unless it is a copy, or an edit, which is held back.
 */
package dev.forager.source.incremental.ledger;
