package dev.forager.plan.ddl;

/**
 * The names of the InputFormat, the OutputFormat and the SerDe that {@code STORED AS} stands for.
 */
public record StoredAs(String input, String output, String serde) {}
