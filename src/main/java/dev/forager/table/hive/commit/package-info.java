/**
 * All that comes before the commit point. A change is held against the table as it is, refused or
 * planned as an entry, and appended to the journal against any rivals.
 */
package dev.forager.table.hive.commit;
