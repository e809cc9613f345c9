package dev.forager.sql.analyzer;

import dev.forager.plan.TableReference;
import dev.forager.plan.Target;
import dev.forager.plan.ddl.PartitionSpec;
import java.util.List;

/**
 * The table of an {@code INSERT}.
 *
 * @param columns the names in brackets after the table; empty means all
 */
public record Destination(
    TableReference table,
    Target.Mode mode,
    PartitionSpec partition,
    List<String> columns,
    boolean ifNotExists) {}
