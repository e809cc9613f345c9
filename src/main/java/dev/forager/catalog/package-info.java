/**
 * The Hive metastore, reached through HCatalog's client: a remote one, or one that runs in this
 * process on a Derby database inside the warehouse folder. Temporary tables and previews are layers
 * in memory over either.
 */
package dev.forager.catalog;
