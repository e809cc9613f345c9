/**
 * From a file's bytes to its lines. Lines are found after decompression and before any decoding, so
 * that each keeps its offset and its original bytes.
 */
package dev.forager.source.lines;
