/**
 * Writes files of one record a line. Delimited text and CSV are encoded here, and any other layout
 * by the table's own SerDe.
 */
package dev.forager.sink.text;
