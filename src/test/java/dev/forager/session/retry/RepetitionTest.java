package dev.forager.session.retry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.catalog.CatalogAddress;
import dev.forager.cli.Site;
import dev.forager.plan.Settings;
import dev.forager.plan.ddl.Ddl;
import dev.forager.session.state.LocalScratch;
import dev.forager.session.state.SessionOptions;
import dev.forager.session.state.SessionSettings;
import dev.forager.session.state.SessionTables;
import dev.forager.table.hive.ddl.DdlSession;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RepetitionTest {
  @Test
  void aStatementThatHadItsEffectIsNotRunAgain(@TempDir Path folder) {
    List<String> statements =
        List.of(
            "ALTER TABLE t PARTITION (p=1) RENAME TO PARTITION (p=2)",
            "ALTER TABLE t CHANGE a b int",
            "ALTER TABLE t ADD COLUMNS (c int)",
            "ALTER TABLE t RENAME TO u",
            "ALTER VIEW v RENAME TO w");
    Site site = new Site(folder);
    site.run(
        "CREATE TABLE t (a int) PARTITIONED BY (p int); ALTER TABLE t ADD PARTITION (p=1); CREATE VIEW v AS SELECT 1");
    SessionOptions options =
        new SessionOptions(
            new CatalogAddress.Embedded(site.warehouse().toString()),
            Settings.NONE,
            Settings.NONE,
            "default",
            null,
            false);

    try (LocalScratch scratch = new LocalScratch();
        SessionTables tables =
            new SessionTables(
                options, new SessionSettings(Settings.NONE, Settings.NONE), scratch)) {
      for (String statement : statements) {
        Ddl ddl = DdlSession.parse(statement);
        assertThat(new Repetition(tables).of(ddl)).contains(ddl);
        assertThat(tables.ddl(new StringBuilder()).run(ddl)).isEmpty();
        assertThat(new Repetition(tables).of(ddl)).as(statement).isEmpty();
      }
    }
  }
}
