/**
 * Flink. Its classes are present only under the profile {@code flink} and in a Flink cluster, so
 * nothing may load this package before the options have named that runner.
 */
package dev.forager.beam.flink;
