/**
 * Writes and merges ORC files with orc-core. A few of its parts are replaced with faster ones that
 * give the same rows.
 */
package dev.forager.sink.orc;
