/**
 * All that comes after the commit point: carrying an entry out, or undoing it. Any process may do
 * so, also at the same time as another.
 */
package dev.forager.table.hive.replay;
