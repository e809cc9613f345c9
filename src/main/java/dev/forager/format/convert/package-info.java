/**
 * The one set of type conversions, from a field's bytes straight to a vector. Each has a quick path
 * for the plain spelling and a careful one for the rest.
 */
package dev.forager.format.convert;
