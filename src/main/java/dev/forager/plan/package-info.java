/**
 * Small, immutable, serializable descriptions of a load. The planner makes them and workers read
 * them, so they hold names and text, never open clients or compiled code.
 */
package dev.forager.plan;
