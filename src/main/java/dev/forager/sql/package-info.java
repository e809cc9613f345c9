/**
 * A script as a job: each statement is read and checked before any runs. The subpackages take a
 * statement from text to relations.
 */
package dev.forager.sql;
