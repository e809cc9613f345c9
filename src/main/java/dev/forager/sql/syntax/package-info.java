/**
 * HiveQL text to statements. It splits a script, fills in its variables, and has Hive's own parser
 * read each statement, keeping every position as it is in the script.
 */
package dev.forager.sql.syntax;
