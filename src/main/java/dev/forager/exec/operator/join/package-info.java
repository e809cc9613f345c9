/** The hash join. Its right side is held in memory, and the left side's batches pass through. */
package dev.forager.exec.operator.join;
