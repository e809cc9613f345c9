/**
 * Runs a statement's optimized relations on batches of vectors. A task drives a {@code QueryRun},
 * and {@code Operators} is the table of which operator runs which relation.
 */
package dev.forager.exec;
