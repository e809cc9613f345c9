package dev.forager.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.catalog.CatalogAddress;
import dev.forager.cli.Site;
import dev.forager.error.ForagerException;
import dev.forager.exec.exchange.Transport;
import dev.forager.plan.Settings;
import dev.forager.session.state.SessionOptions;
import dev.forager.source.StageTask;
import dev.forager.source.account.ScanProgress;
import dev.forager.sql.Job;
import dev.forager.sql.syntax.Script;
import dev.forager.sql.syntax.ScriptArguments;
import dev.forager.task.InsertResult;
import dev.forager.task.InsertResult.Status;
import dev.forager.task.Load;
import dev.forager.task.Merger;
import dev.forager.task.Outcome;
import dev.forager.task.Publisher;
import dev.forager.task.Staged;
import dev.forager.task.Stager;
import java.io.File;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs a load's real steps as a cluster may: twice, overtaken, or with the ending lost. */
class UnreliableJobsTest {
  private static final String TABLES =
      """
      CREATE EXTERNAL TABLE src (n int, k string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
      LOCATION '@/in';
      CREATE TABLE dst (n int) PARTITIONED BY (k string) STORED AS ORC;
      CREATE TABLE plain (n int);
      """;
  private static final String APPEND = "INSERT INTO dst PARTITION (k) SELECT * FROM src;";
  private static final String BOTH =
      "FROM src INSERT INTO dst PARTITION (k) SELECT n, k INSERT INTO plain SELECT n;";
  private static final String INCREMENTAL = "SET forager.incremental=true;";

  private final List<Outcome> outcomes = new ArrayList<>();
  private Site site;

  @BeforeEach
  void makeSite(@TempDir Path folder) {
    site = new Site(folder);
    site.file("in/a", "1,x\nbad,x\n2,y\n");
    site.run(TABLES);
  }

  @ParameterizedTest
  @ValueSource(strings = {"INTO", "OVERWRITE"})
  void tasksMergesAndTheCommitMayEachRunTwice(String mode) {
    List<String> expected = new ArrayList<>(List.of("1", "2"));
    // Enough files for several tasks.
    for (int n = 10; n < 1500; n++) {
      site.file("in/f" + n, n + ",x\n");
      expected.add("" + n);
    }

    run(
        BOTH.replace("INTO", mode + " TABLE"),
        (load, tasks) -> {
          assertThat(tasks).hasSizeGreaterThan(1);
          Stager stager = new Stager(load);
          Staged written =
              Staged.sum(
                  tasks.stream()
                      .map(task ->
                          twice(() -> stager.write(task, Transport.NONE, 2, ScanProgress.NONE)))
                      .toList());
          Staged merged = twice(() -> new Merger(load).merge(written, () -> {}));
          assertThat(merged.files()).hasSizeLessThan(written.files().size());
          Supplier<Staged> commit =
              () -> {
                Publisher.publish(load, merged);
                return merged;
              };
          twice(commit);
          Publisher.publish(load, merged);
        });

    assertThat(lastResults()).extracting(InsertResult::written).containsExactly(1492L, 1492L);
    expected.sort(null);
    for (String table : List.of("dst", "plain")) {
      assertThat(rows("n FROM " + table)).isEqualTo(expected);
      assertThat(rows("line FROM " + table + "_rejects")).containsExactly("bad,x");
      assertThat(site.warehouse().resolve(table + "/.forager/staging")).isEmptyDirectory();
    }
    assertThat(site.files("dst")).hasSize(2);
  }

  @Test
  void aJobThatFailsAfterItsCommitHasLoaded() {
    run(
        APPEND,
        (load, tasks) -> {
          runOnce(load, tasks);
          FileUtils.deleteQuietly(new File(URI.create(load.home())));
          throw new ForagerException("The worker was lost.");
        });

    assertThat(lastResults()).extracting(InsertResult::status).containsExactly(Status.COMMITTED);
    assertThat(outcomes.get(0).notes()).singleElement().asString().contains("worker was lost");
    assertThat(rows("n FROM dst")).containsExactly("1", "2");
  }

  @Test
  void aJobThatFailsBeforeItsCommitHasNot() {
    assertThatThrownBy(() ->
            run(
                APPEND,
                (load, tasks) -> {
                  throw new ForagerException("The worker was lost.");
                }))
        .hasRootCauseMessage("The worker was lost.");

    assertThat(lastResults()).extracting(InsertResult::status).containsExactly(Status.FAILED);
  }

  @Test
  void anOvertakenIncrementKeepsNeitherRowsNorRejectsTwice() {
    AtomicBoolean first = new AtomicBoolean(true);

    run(
        INCREMENTAL + APPEND,
        (load, tasks) -> {
          if (first.getAndSet(false)) {
            site.run(INCREMENTAL + APPEND);
          }
          runOnce(load, tasks);
        });

    assertThat(rows("n FROM dst")).containsExactly("1", "2");
    assertThat(rows("line FROM dst_rejects")).containsExactly("bad,x");
  }

  @Test
  void theTablesOfAnIncrementalMultiInsertEachCarryOnFromTheirOwnLine() {
    site.run(INCREMENTAL + APPEND);
    site.file("in/b", "3,x\n");

    site.run(INCREMENTAL + BOTH + BOTH);

    assertThat(rows("n FROM dst")).containsExactly("1", "2", "3");
    assertThat(rows("n FROM plain")).containsExactly("1", "2", "3");
  }

  @Test
  void inputIsNotMovedIntoATableThatAFailedJobWouldTakeAlong() {
    String script = "CREATE TEMPORARY TABLE t (s string); LOAD DATA %s INPATH '@/in' INTO TABLE t;";

    assertThat(site.expect(2, script.formatted("")).err()).contains("LOAD DATA LOCAL");
    assertThat(site.run(script.formatted("LOCAL") + "SELECT * FROM t").rows()).hasSize(3);
  }

  /** Two attempts at the same time, of which the second counts. */
  private static Staged twice(Supplier<Staged> step) {
    CompletableFuture<Staged> other =
        CompletableFuture.supplyAsync(step, work -> new Thread(work).start());
    Staged result = step.get();
    other.join();
    return result;
  }

  private static void runOnce(Load load, List<StageTask> tasks) {
    Stager stager = new Stager(load);
    Publisher.publish(
        load,
        Staged.sum(
            tasks.stream()
                .map(t -> stager.write(t, Transport.NONE, 1, ScanProgress.NONE))
                .toList()));
  }

  private List<String> rows(String selection) {
    return site.run("SELECT " + selection).rows().stream().sorted().toList();
  }

  private List<InsertResult> lastResults() {
    return outcomes.get(outcomes.size() - 1).inserts();
  }

  private void run(String script, BiConsumer<Load, List<StageTask>> job) {
    CatalogAddress catalog = new CatalogAddress.Embedded(site.warehouse().toString());
    SessionOptions options =
        new SessionOptions(catalog, Settings.NONE, Settings.NONE, "default", null, false);
    try (Session session =
        new Session(
            options,
            new ScriptedRunner(true, 4, job),
            new Heard(outcomes),
            OutputStream.nullOutputStream())) {
      session.run(Job.check(Script.of(script).statements(ScriptArguments.NONE)));
    }
  }
}
