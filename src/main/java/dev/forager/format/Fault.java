package dev.forager.format;

import java.io.Serializable;

/**
 * Why a line is rejected. Rejects are counted by fault, so neither part holds text of the line.
 *
 * @param reason such as {@code column id: not an int}
 * @param remedy the change to the table or the setting that would help
 */
public record Fault(String reason, String remedy) implements Serializable {}
