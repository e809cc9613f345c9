/**
 * The DirectRunner, which runs a load on this process's threads. It is the default, and always
 * present.
 */
package dev.forager.beam.direct;
