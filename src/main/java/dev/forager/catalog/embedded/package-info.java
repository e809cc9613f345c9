/**
 * Hive's metastore in this process, on a Derby database inside the warehouse folder. It can also be
 * served to other programs over Thrift.
 */
package dev.forager.catalog.embedded;
