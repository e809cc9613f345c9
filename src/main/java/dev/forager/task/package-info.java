/**
 * The work of a load, free of any runner: read and write in tasks, merge small files, and commit.
 * Each step takes and returns serializable descriptions, and may run twice without harm.
 */
package dev.forager.task;
