package dev.forager.plan;

import java.util.List;

/**
 * A stored query.
 *
 * @param columns the names and types under which it gives the query's columns
 * @param text a {@code SELECT} whose tables are in the view's database, unless it names another
 */
public record View(TableName name, List<Column> columns, String text) {}
