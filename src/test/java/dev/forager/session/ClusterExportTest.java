package dev.forager.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.beam.Launcher;
import dev.forager.beam.LoadRunner;
import dev.forager.catalog.CatalogAddress;
import dev.forager.catalog.embedded.MetastoreServer;
import dev.forager.cli.Site;
import dev.forager.plan.Settings;
import dev.forager.session.state.SessionOptions;
import dev.forager.sql.Job;
import dev.forager.sql.syntax.Script;
import dev.forager.sql.syntax.ScriptArguments;
import dev.forager.task.InsertResult;
import dev.forager.task.Outcome;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterExportTest {
  @Test
  void theDriverFetchesALocalDirectoryOnceTheJobHasEnded(@TempDir Path folder) throws IOException {
    Site site = new Site(folder);
    site.file("in/a", "1\nbad\n2\n");
    Path old = site.file("out/000000_0", "9\n");
    site.run("CREATE EXTERNAL TABLE src (n int) LOCATION '@/in';");
    String export = "INSERT OVERWRITE LOCAL DIRECTORY '" + old.getParent() + "' SELECT n FROM src;";
    List<Outcome> outcomes = new ArrayList<>();
    // The DirectRunner, which the session takes for a cluster.
    LoadRunner cluster =
        new ScriptedRunner(
            false,
            1,
            (load, tasks) -> {
              new Launcher(List.of(), Map.of()).run(load, tasks, progress -> {});
              assertThat(old).exists();
            });

    try (MetastoreServer server = MetastoreServer.start(site.warehouse(), null, 0);
        Session session =
            new Session(
                new SessionOptions(
                    new CatalogAddress.Remote("thrift://127.0.0.1:" + server.port()),
                    Settings.NONE,
                    Settings.NONE,
                    "default",
                    null,
                    false),
                cluster,
                new Heard(outcomes),
                OutputStream.nullOutputStream())) {
      session.run(Job.check(Script.of(export).statements(ScriptArguments.NONE)));
    }

    try (Stream<Path> files = Files.list(old.getParent())) {
      assertThat(files).singleElement().satisfies(file -> assertThat(file).hasContent("1\n2\n"));
    }
    List<InsertResult> results = outcomes.getFirst().inserts();
    assertThat(results.getFirst().written()).isEqualTo(2);
    assertThat(results.getFirst().replaced().files()).isEqualTo(1);
    assertThat(site.run("SELECT line FROM export_rejects;").rows()).containsExactly("bad");
    assertThat(site.warehouse().resolve(".forager-export")).doesNotExist();
  }
}
