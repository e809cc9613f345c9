/**
 * The functions that Forager adds to Hive's, for enriching logs. Each is an ordinary {@code
 * GenericUDF}, and its library is loaded only when a script calls it.
 */
package dev.forager.function;
