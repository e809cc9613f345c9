/**
 * Runs a script's statements in order. It holds what a Hive session holds, plans each load and
 * launches it, and tells a listener what happens; it prints nothing but rows.
 */
package dev.forager.session;
