/**
 * Scalar expressions. The analyzer resolves names into a {@code Syntax} tree and has it typed into
 * an {@code Expression}, which is all that relations hold and rewrites see.
 */
package dev.forager.plan.expression;
