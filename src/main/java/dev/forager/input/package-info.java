/**
 * From locations to files, and from files to lines. Lines are found in a file's own bytes, after
 * decompression and before any decoding, so that each keeps its offset and its original bytes.
 */
package dev.forager.input;
