/**
 * The lines that {@code SHOW} and {@code DESCRIBE} print. They are laid out as Hive's command line
 * prints them, since scripts cut them up.
 */
package dev.forager.table.hive.ddl.report;
