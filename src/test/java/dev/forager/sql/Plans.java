package dev.forager.sql;

import dev.forager.exec.Sql;
import dev.forager.exec.expression.Functions;
import dev.forager.plan.Relation;
import dev.forager.plan.Source;
import dev.forager.plan.TableReference;
import dev.forager.sql.analyzer.Binder;
import dev.forager.sql.optimizer.LogicalPlan;
import dev.forager.sql.query.QueryReader;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.List;
import java.util.Map;

/** Analyzes queries over two tables, {@code hits} and {@code users}, with no catalog. */
public final class Plans {
  private static final Map<String, String> COLUMNS =
      Map.of(
          "hits",
              "id int, uid int, path string, tags array<string>, client struct<os:string,v:int>",
          "users", "uid bigint, name string, roles array<string>");

  private Plans() {}

  public static LogicalPlan analyzed(Functions functions, String query) {
    Binder binder = new Binder(Plans::source, functions);
    List<Relation> outputs = binder.bind(QueryReader.read(HiveSyntax.parse(query)));
    return new LogicalPlan(binder.sources(), outputs);
  }

  private static Source source(TableReference table) {
    return new Source(
        table.resolve("default"),
        Sql.columns(COLUMNS.get(table.table())),
        Sql.columns(table.table().equals("hits") ? "dt string, site string" : ""),
        List.of(),
        false);
  }
}
