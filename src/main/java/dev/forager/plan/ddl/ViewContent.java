package dev.forager.plan.ddl;

import java.util.List;

/**
 * A view's query after it has been checked.
 *
 * @param expandedText means the same in any database, and after its tables gain columns
 */
public record ViewContent(
    String originalText, String expandedText, List<ColumnDefinition> columns) {}
