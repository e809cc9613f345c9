/**
 * JMH benchmarks of the inner loops, each scored in nanoseconds a line or row. They use only public
 * entry points, and seeded samples.
 */
package dev.forager.benchmark;
