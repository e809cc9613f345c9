/**
 * Quoted CSV, for tables that name OpenCSVSerde. It reads RFC 4180 and backslash escapes, and
 * converts fields to the declared types.
 */
package dev.forager.format.csv;
