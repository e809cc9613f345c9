/**
 * The statements that are not queries: those that create, change and show databases, tables and
 * partitions. {@link dev.forager.ddl.DdlParser} checks one before the script runs, and {@link
 * dev.forager.ddl.DdlRunner} carries it out.
 */
package dev.forager.ddl;
