/**
 * Compiles expressions to kernels. Hive's own type checker decides what each means, and Hive's own
 * functions compute whatever has no faster or more correct version in {@code builtin}.
 */
package dev.forager.exec.expression;
