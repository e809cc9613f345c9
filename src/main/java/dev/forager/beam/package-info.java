/**
 * The Beam side of a load. Its transforms only wire up the steps of {@code dev.forager.task}, and
 * what passes between them is descriptions of splits and files, never rows.
 */
package dev.forager.beam;
