package dev.forager.exec.exchange;

import dev.forager.exec.expression.ExpressionCompiler;
import dev.forager.exec.memory.MemoryPool;

/**
 * What the operators of one task share.
 *
 * @param checkpoint runs now and then during long work, and throws to stop it
 */
public record TaskContext(
    ExpressionCompiler compiler, MemoryPool memory, Transport transport, Runnable checkpoint) {}
