package dev.forager.sql;

import dev.forager.error.Position;
import dev.forager.plan.Directory;
import dev.forager.plan.TableReference;
import dev.forager.plan.ddl.Ddl;
import dev.forager.plan.ddl.PartitionSpec;
import dev.forager.sql.ddl.PartitionClause;
import dev.forager.sql.query.Destination;
import dev.forager.sql.query.Query;
import dev.forager.sql.syntax.HiveSyntax;
import dev.forager.sql.syntax.Statement;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.jspecify.annotations.Nullable;

/** A statement that Forager can run. */
public sealed interface JobStatement {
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
          .forEach(clause -> action.accept(change.table(), PartitionClause.of(clause)));
    }
  }

  /** {@code SET} or {@code ADD}. */
  record Command(Statement statement) implements JobStatement {}

  /** {@code EXPLAIN}, which plans a query and does not run it. */
  record Explanation(Statement statement, Selection selection) implements JobStatement {}

  record Definition(Statement statement, Ddl ddl) implements JobStatement {}

  /**
   * A {@code SELECT}, an {@code INSERT}, or with {@code create}, a {@code CREATE TABLE AS}.
   *
   * @param calls the names of the functions that it calls
   */
  record Selection(
      Statement statement, Query query, Set<String> calls, Ddl.@Nullable CreateTableAs create)
      implements JobStatement {
    /** The tables that it writes, and the directories that stand for tables. */
    public List<TableReference> targets() {
      return create != null
          ? List.of(create.definition().name())
          : query.destinations().stream().map(Destination::table).toList();
    }

    public boolean exportsLocally() {
      return targets().stream()
          .flatMap(target -> Directory.of(target.resolve("")).stream())
          .anyMatch(Directory::local);
    }
  }
}
