package dev.forager.sql.query;

import dev.forager.plan.TableReference;
import dev.forager.plan.Target;
import dev.forager.plan.ddl.Ddl;
import dev.forager.plan.ddl.PartitionSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The table of an {@code INSERT}, or the {@link dev.forager.plan.Directory} that stands for one.
 *
 * @param columns the names in brackets after the table; empty means all
 * @param directoryFormat for a directory, the definition of a table that has its format
 */
public record Destination(
    TableReference table,
    Target.Mode mode,
    PartitionSpec partition,
    List<String> columns,
    boolean ifNotExists,
    Ddl.@Nullable CreateTableAs directoryFormat) {}
