package dev.forager.plan.ddl;

import dev.forager.plan.TableReference;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The clauses of a {@code CREATE TABLE}.
 *
 * @param keyNames for {@code AS SELECT}, the query's columns that become partition keys
 * @param properties the table's properties, its comment among them
 */
public record TableDefinition(
    TableReference name,
    boolean temporary,
    boolean external,
    boolean ifNotExists,
    @Nullable TableReference like,
    List<ColumnDefinition> columns,
    List<ColumnDefinition> partitionKeys,
    List<String> keyNames,
    @Nullable Buckets buckets,
    @Nullable StoredAs fileFormat,
    @Nullable String serde,
    Map<String, String> serdeProperties,
    @Nullable String location,
    Map<String, String> properties) {}
