/**
 * What the line formats share above single values: the interface that each implements, the columns
 * that a parser fills, nested vectors, and the rule on the number of fields.
 */
package dev.forager.format.row;
