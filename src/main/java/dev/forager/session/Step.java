package dev.forager.session;

import dev.forager.ddl.Ddl;
import dev.forager.ddl.PartitionSpec;
import dev.forager.error.Position;
import dev.forager.planner.Query;
import dev.forager.sql.HiveSyntax;
import dev.forager.sql.Statement;
import dev.forager.sql.TableReference;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.jspecify.annotations.Nullable;

/** A statement that Forager can run. */
sealed interface Step {
  Statement statement();

  default Position position() {
    return statement().position();
  }

  /** Whether it makes a table whose files go when the session ends. */
  default boolean makesTemporaryFiles() {
    if (this instanceof Selection selection) {
      return selection.create != null && selection.create.definition().temporary();
    }
    return this instanceof Definition definition
        && definition.ddl instanceof Ddl.CreateTable create
        && create.definition().temporary()
        && (!create.definition().external() || create.definition().location() == null);
  }

  /** Gives each {@code PARTITION (...)} clause of a statement that changes a table. */
  default void forEachPartitionClause(BiConsumer<TableReference, PartitionSpec> action) {
    if (this instanceof Selection selection) {
      selection.query.destinations().forEach(each -> action.accept(each.table(), each.partition()));
    } else if (this instanceof Definition definition
        && definition.ddl instanceof Ddl.TableChange change
        && statement() instanceof Statement.Parsed parsed) {
      HiveSyntax.descendants(parsed.tree()).stream()
          .filter(node -> node.getType() == HiveParser.TOK_PARTSPEC)
          .forEach(clause -> action.accept(change.table(), PartitionSpec.of(clause)));
    }
  }

  /** {@code SET} or {@code ADD}. */
  record Command(Statement statement) implements Step {}

  record Definition(Statement statement, Ddl ddl) implements Step {}

  /**
   * A {@code SELECT}, an {@code INSERT}, or with {@code create}, a {@code CREATE TABLE AS}.
   *
   * @param calls the names of the functions that it calls
   */
  record Selection(
      Statement statement, Query query, Set<String> calls, Ddl.@Nullable CreateTableAs create)
      implements Step {
    /** The tables that it writes. */
    List<TableReference> targets() {
      return create != null
          ? List.of(create.definition().name())
          : query.destinations().stream().map(Query.Destination::table).toList();
    }
  }
}
