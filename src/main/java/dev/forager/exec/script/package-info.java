/**
 * The child process of a {@code TRANSFORM}: its folder, its lifetime, and the lines that go to it
 * and come from it. Threads of its own serve the three pipes, so neither side can block the other.
 */
package dev.forager.exec.script;
