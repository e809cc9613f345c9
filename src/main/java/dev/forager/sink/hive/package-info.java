/** Writes through a table's own OutputFormat: Parquet, Avro, SequenceFile, RCFile or a user's. */
package dev.forager.sink.hive;
