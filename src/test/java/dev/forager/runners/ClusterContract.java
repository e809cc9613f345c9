package dev.forager.runners;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.forager.cli.Site;
import dev.forager.runners.Processes.Started;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** What must hold on every cluster, launched by the script in {@code runners/}. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class ClusterContract {
  /** Not the number of cores, nor any runner's default. */
  static final int SLOTS = 3;

  /** With their padding, enough for a task in each slot. */
  static final int ROWS = 15_000;

  Office office;

  /**
   * Starts a cluster with {@link #SLOTS} slots, on loopback, and tells the office where tables go.
   */
  abstract void startCluster() throws IOException;

  /** The launch script and the cluster's own options. */
  abstract List<String> launcher();

  abstract Map<String, String> environment();

  /** Has the worker started again once it has crashed, if the cluster does not do that. */
  abstract void superviseWorker();

  /** Whether the cluster has ended the job that was stopped by a signal. */
  abstract boolean hasGivenJobUp() throws IOException;

  @BeforeAll
  void start() throws IOException {
    office = new Office(getClass().getSimpleName());
    startCluster();
    office.site.file(
        "numbers/all",
        IntStream.range(0, ROWS)
            .mapToObj(n -> n + "," + "x".repeat(1000) + "\n")
            .collect(joining()));
    office.direct(
        """
        CREATE EXTERNAL TABLE numbers (n int, padding string)
        ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '@/numbers'\
        """);
  }

  @AfterAll
  void stop() throws IOException {
    office.close();
    Office.assertNoPasswordIn(office.root.resolve("logs"));
  }

  Started submit(List<String> clusterOptions, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(launcher());
    command.addAll(clusterOptions);
    command.addAll(List.of("--", "--database=work"));
    command.addAll(List.of(arguments));
    Map<String, String> environment = new HashMap<>(environment());
    environment.putAll(office.driverEnvironment());
    return office.processes.start(environment, command);
  }

  /** Copies the numbers through {@link Probe} into a new table, which also names its folder. */
  String probed(String table, String settings) throws IOException {
    return """
    ADD JAR %s;
    CREATE TEMPORARY FUNCTION probe AS 'dev.forager.runners.Probe';
    SET probe.folder=%s; %s
    CREATE TABLE %s (n int, epoch string) STORED AS ORC;
    INSERT INTO %4$s SELECT probe(n), from_unixtime(n - n) FROM numbers;
    """
        .formatted(office.jar, Files.createDirectory(office.root.resolve(table)), settings, table);
  }

  void assertEachRowOnce(String table) {
    assertThat(
            office.direct("SELECT n FROM " + table).rows().stream().map(Integer::valueOf).sorted())
        .isEqualTo(IntStream.range(0, ROWS).boxed().toList());
  }

  private List<String> tasksOf(String table) throws IOException {
    List<String> seen = new ArrayList<>();
    try (Stream<Path> files = Files.list(office.root.resolve(table))) {
      for (Path file : files.toList()) {
        seen.add(Files.readString(file));
      }
    }
    return seen;
  }

  @Test
  @Order(1)
  void runsTheShippedJobsInOneScriptAsTheDirectRunnerDoes() throws IOException {
    // Both runs start without tables, since the second would otherwise find nothing new.
    StringBuilder script = new StringBuilder();
    for (String table :
        List.of(
            "visits",
            "events",
            "orders",
            "ratings",
            "searches",
            "site.requests",
            "clicks.detail",
            "clicks.sessions",
            "clicks.summary")) {
      script.append("DROP TABLE IF EXISTS %s;\n".formatted(table));
    }
    List<String> expected = new ArrayList<>();
    try (Stream<Path> jobs = Files.list(Path.of("schemas").toAbsolutePath())) {
      for (Path job : jobs.filter(Files::isDirectory).sorted().toList()) {
        script
            .append("USE work; SET forager.incremental=false;\n")
            .append(
                Files.readString(job.resolve("job.hql"))
                    .replaceAll("-- @\\w+ input .*", "")
                    .replace("${hivevar:input}", job.resolve("sample").toString()));
        expected.addAll(Files.readAllLines(job.resolve("expected.tsv")));
      }
    }
    String file = office.site.file("shipped.hql", script.toString()).toString();
    Path report = office.root.resolve("logs/report.json");
    Path directReport = office.root.resolve("direct.json");

    Started run = submit(List.of(), "-f", file, "--report", report.toString()).expect(0);
    office.direct(script.toString(), "--report", directReport.toString());

    assertThat(run.out().lines()).isEqualTo(expected);
    assertThat(loads(report)).isNotEmpty().isEqualTo(loads(directReport));
  }

  private static List<JsonNode> loads(Path report) {
    List<JsonNode> loads = new Site.Result(0, "", "", report).loads();
    loads.forEach(load -> ((ObjectNode) load).remove(List.of("load_id", "seconds")));
    return loads;
  }

  @Test
  @Order(2)
  void usesAllSlotsWithTheDriversJarSettingsAndZoneAndReportsAStepsOwnWords() throws IOException {
    String script =
        probed("spread", "SET probe.together=" + SLOTS + ";")
            + "INSERT INTO spread SELECT n, 'x' FROM numbers WHERE assert_true(n < 9) IS NULL;";
    Path report = office.root.resolve("logs/failure.json");

    Started run = submit(List.of(), "-e", script, "--report", report.toString()).expect(1);

    assertEachRowOnce("spread");
    assertThat(office.direct("SELECT epoch FROM spread").rows())
        .containsOnly("1970-01-01 09:00:00");
    assertThat(tasksOf("spread"))
        .hasSize(SLOTS)
        .allMatch(seen -> seen.startsWith(Office.PASSWORD + " file:"))
        .noneMatch(seen -> seen.contains(office.jar.toString()));
    // The client logs its killed tasks to stderr meanwhile, so only the report shows the end.
    String message = "Cannot compute assert_true: ASSERT_TRUE(): assertion failed.";
    assertThat(loads(report).get(1).get("error").asText()).isEqualTo(message);
    assertThat(run.err()).contains("forager: line 6, column 1: " + message + "\n");
  }

  @Test
  @Order(3)
  void cancelsTheJobOnASignal() throws IOException {
    Started run = submit(List.of(), "-e", probed("stopped", "SET probe.together=99;"));
    Processes.await("a task", () -> !tasksOf("stopped").isEmpty() || !run.process().isAlive());
    assertThat(hasGivenJobUp()).isFalse();

    run.process().destroy();

    assertThat(run.expect(143).err()).contains("Stopped, as asked");
    Processes.await("the job's end", this::hasGivenJobUp);
    assertThat(office.direct("SELECT count(*) FROM stopped").rows()).containsExactly("0");
  }

  @Test
  @Order(4)
  void refusesAnEmbeddedWarehouse() throws IOException {
    Path warehouse = office.root.resolve("embedded");

    Started run = submit(List.of(), "--warehouse", warehouse.toString(), "-e", "SHOW TABLES");

    assertThat(run.expect(2).err()).contains("forager metastore");
    assertThat(warehouse).doesNotExist();
  }

  @Test
  @Order(5)
  void exportsAndPrintsShuffledRows() throws IOException {
    String totals =
        "SELECT n % 2 AS odd, percentile(n, 0) FROM numbers GROUP BY n % 2 ORDER BY odd";
    Path local = office.root.resolve("exported");
    String script =
        """
        INSERT OVERWRITE LOCAL DIRECTORY '%s' ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' %s;
        %2$s\
        """
            .formatted(local, totals);

    Started run = submit(List.of(), "-e", script).expect(0);

    assertThat(run.out().lines()).containsExactly("0\t0.0", "1\t1.0");
    assertThat(
            office
                .direct(
                    "CREATE TEMPORARY EXTERNAL TABLE exported (line string) LOCATION '%s'; SELECT * FROM exported"
                        .formatted(local.toUri()))
                .rows())
        .containsExactly("0,0.0", "1,1.0");
  }

  @Test
  @Order(9)
  void loadsEachRowOnceWhenAWorkerDiesInMidShuffle() throws IOException {
    superviseWorker();
    String shuffled =
        """
        (SELECT n, row_number() OVER (PARTITION BY n, padding ORDER BY n) AS nth FROM numbers
         WHERE n <= (SELECT max(n) FROM numbers)) t WHERE nth = 1 ORDER BY n\
        """;
    String script =
        probed("survived", "SET probe.crash.at=" + (ROWS - 9) + ";")
            .replace("FROM numbers", "FROM " + shuffled);
    Path report = office.root.resolve("logs/survived.json");

    submit(List.of(), "-e", script, "--report", report.toString()).expect(0);

    assertThat(office.root.resolve("survived/crashed")).exists();
    assertEachRowOnce("survived");
    assertThat(loads(report).get(0).get("lines").asInt()).isEqualTo(ROWS);
  }
}
