/**
 * Spark. Its classes are present only under the profile {@code spark} and in a Spark cluster, so
 * nothing may load this package before the options have named that runner.
 */
package dev.forager.beam.spark;
