package dev.forager.table.hive.ddl;

import com.google.common.base.Splitter;
import dev.forager.catalog.Tables;
import dev.forager.catalog.memory.SessionCatalog;
import dev.forager.plan.Settings;
import dev.forager.plan.TableName;
import dev.forager.plan.ddl.Ddl;
import dev.forager.sql.ddl.DdlParser;
import dev.forager.sql.syntax.HiveSyntax;
import dev.forager.storage.Storage;
import dev.forager.table.hive.Commits;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.api.Table;

/** Runs statements for a test, in one database. In them, @ stands for the test's folder. */
public final class DdlSession implements AutoCloseable {
  final SessionCatalog catalog;
  final List<String> notes = new ArrayList<>();
  Settings settings = Settings.NONE;

  private final Configuration configuration = Storage.configuration(Settings.NONE);
  private final String database;
  private final Path folder;

  DdlSession(SessionCatalog catalog, String database, Path folder) {
    this.catalog = catalog;
    this.database = database;
    this.folder = folder;
  }

  public static Ddl parse(String statement) {
    return DdlParser.parse(HiveSyntax.parse(statement), statement).orElseThrow();
  }

  DdlRunner runner(Appendable out) {
    return new DdlRunner(
        catalog, new Commits(catalog, configuration), configuration, database, settings, out);
  }

  /** Runs statements that "; " separates, and returns the printed lines. */
  List<String> run(String script) {
    StringBuilder out = new StringBuilder();
    for (String statement : Splitter.on("; ").split(script.replace("@/", folder + "/"))) {
      notes.addAll(runner(out).run(parse(statement)));
    }
    return out.toString().lines().toList();
  }

  Table table(String name) {
    return Tables.require(catalog, new TableName(database, name));
  }

  @Override
  public void close() {
    catalog.close();
  }
}
