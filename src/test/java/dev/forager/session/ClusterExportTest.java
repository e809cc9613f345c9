package dev.forager.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.beam.Launcher;
import dev.forager.beam.LoadRunner;
import dev.forager.beam.Progress;
import dev.forager.catalog.CatalogAddress;
import dev.forager.catalog.embedded.MetastoreServer;
import dev.forager.cli.Site;
import dev.forager.plan.Settings;
import dev.forager.session.report.PreviewResult;
import dev.forager.session.report.SessionListener;
import dev.forager.session.state.SessionOptions;
import dev.forager.source.StageTask;
import dev.forager.sql.Job;
import dev.forager.sql.syntax.Script;
import dev.forager.sql.syntax.ScriptArguments;
import dev.forager.task.InsertResult;
import dev.forager.task.Load;
import dev.forager.task.Outcome;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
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
    List<InsertResult> results = new ArrayList<>();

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
                new Cluster(() -> assertThat(old).exists()),
                new Results(results),
                OutputStream.nullOutputStream())) {
      session.run(Job.check(Script.of(export).statements(ScriptArguments.NONE)));
    }

    try (Stream<Path> files = Files.list(old.getParent())) {
      assertThat(files).singleElement().satisfies(file -> assertThat(file).hasContent("1\n2\n"));
    }
    assertThat(results.getFirst().written()).isEqualTo(2);
    assertThat(results.getFirst().replaced().files()).isEqualTo(1);
    assertThat(site.run("SELECT line FROM export_rejects;").rows()).containsExactly("bad");
    assertThat(site.warehouse().resolve(".forager-export")).doesNotExist();
  }

  /** The DirectRunner, which the session takes for a cluster. */
  private record Cluster(Runnable afterJob) implements LoadRunner {
    @Override
    public boolean isInProcess() {
      return false;
    }

    @Override
    public boolean isDetached() {
      return false;
    }

    @Override
    public int parallelism() {
      return 1;
    }

    @Override
    public void run(Load load, List<StageTask> tasks, Consumer<Progress> listener) {
      new Launcher(List.of(), Map.of()).run(load, tasks, listener);
      afterJob.run();
    }
  }

  private record Results(List<InsertResult> results) implements SessionListener {
    @Override
    public void note(String text) {}

    @Override
    public void progress(Progress progress, long totalBytes, Duration elapsed) {}

    @Override
    public void loaded(Outcome outcome, Duration elapsed) {
      results.addAll(outcome.inserts());
    }

    @Override
    public void previewed(PreviewResult sample) {}
  }
}
