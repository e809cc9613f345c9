/**
 * What a table's own folder holds: the journal's entries, receipts and checkpoints, and the staging
 * folders with their leases. These records are stored, so their fields keep their names.
 */
package dev.forager.table.hive.journal;
