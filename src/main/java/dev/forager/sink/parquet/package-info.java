/** Writes Parquet straight from the vectors. The layout of each type is Hive's. */
package dev.forager.sink.parquet;
