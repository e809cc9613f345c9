/**
 * The functions that Forager adds to Hive's, for enriching logs. Each is an ordinary {@code
 * GenericUDF}, whose library is loaded only when a script calls it. A metastore may hold these
 * class names from {@code CREATE FUNCTION}, so they never change.
 */
package dev.forager.function;
