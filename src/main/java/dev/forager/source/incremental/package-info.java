/**
 * Plans to read only the lines that earlier loads did not, and records what was read. The ledger
 * decides what each file is to those loads.
 */
package dev.forager.source.incremental;
