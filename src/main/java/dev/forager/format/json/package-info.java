/**
 * One JSON object a line, for Hive's, HCatalog's and OpenX's SerDes. Jackson's tokens go straight
 * into nested vectors, and whatever the statement does not read is skipped.
 */
package dev.forager.format.json;
