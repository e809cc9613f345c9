/**
 * A statement cut into stages, and the exchanges that carry rows between them. The optimizer makes
 * these, and every runner runs the same ones.
 */
package dev.forager.plan.stage;
