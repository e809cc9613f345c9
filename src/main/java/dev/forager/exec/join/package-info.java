/**
 * Joins. A small right side is held in a hash table, and two large sides are merged in the order of
 * their keys. Both ways hand their candidates to {@code Pairs}, which knows the kinds of join.
 */
package dev.forager.exec.join;
