/**
 * The built-in functions on dates and timestamps. They read and write the plain spellings without
 * objects, in the session's zone.
 */
package dev.forager.exec.builtin.time;
