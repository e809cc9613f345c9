/**
 * The blocks of a statement's exchanges, where they wait on one machine for the tasks that take
 * them.
 */
package dev.forager.task.shuffle;
