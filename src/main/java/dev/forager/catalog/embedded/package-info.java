/**
 * Hive's metastore in this process, on a Derby database inside the warehouse folder. Processes take
 * turns at it, and it can also be served to other programs over Thrift.
 */
package dev.forager.catalog.embedded;
