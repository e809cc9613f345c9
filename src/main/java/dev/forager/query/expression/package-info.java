/**
 * Compiles expressions to kernels. Hive's own type checker decides what each means, and Hive's own
 * functions compute whatever has no faster or more correct version in {@code function}.
 */
package dev.forager.query.expression;
