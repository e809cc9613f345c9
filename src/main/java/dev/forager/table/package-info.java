/**
 * What every kind of table offers to queries and loads: {@link dev.forager.table.WarehouseTable},
 * and the values that pass through it. Each kind has a subpackage, and {@link
 * dev.forager.table.WarehouseTables} picks among them.
 */
package dev.forager.table;
