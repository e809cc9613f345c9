/**
 * Compressed streams to plain bytes. The libraries decompress, and the classes here read the
 * framings that Hadoop and the command-line tools put around their blocks.
 */
package dev.forager.source.codec;
