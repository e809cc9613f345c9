/**
 * Reads the statements that create, change and show databases, tables and partitions from Hive's
 * syntax tree. Every check that needs no catalog is made here, before the script runs.
 */
package dev.forager.sql.ddl;
