package dev.forager.exec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.error.UsageException;
import dev.forager.exec.expression.Functions;
import dev.forager.plan.Environment;
import dev.forager.plan.Relation;
import dev.forager.plan.Settings;
import dev.forager.vector.BatchSink;
import dev.forager.vector.RowText;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransformTest {
  private static final Relation.Scan PAIRS = Sql.scan(0, "n int, s string");
  private static final List<List<Object>> ONE = List.of(Sql.row(1, "a"));

  @TempDir Path folder;
  private final Map<String, String> settings = new HashMap<>();
  private final List<String> files = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(strings = {"\t", ",", "::"})
  void anyTextComesBackIntact(String delimiter) {
    Random random = new Random(9);
    List<String> pieces =
        List.of(
            "a", "\t", "\n", "\r", "\\", "t", ",", "::", "中", "\uFDD0", "\uFDD1", "\uFDD3", "\0");
    List<List<Object>> rows = new ArrayList<>();
    for (int i = 0; i < 30_000; i++) {
      String text =
          random
              .ints(random.nextInt(12), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      rows.add(Sql.row(i, i % 100 == 0 ? null : text));
    }
    Settings format = Settings.NONE.with("field.delim", delimiter);
    assertThat(run(new Relation.Transform(PAIRS, "cat", format, format, PAIRS.columns()), rows))
        .isEqualTo(run(PAIRS, rows));
  }

  @Test
  void aScriptReadsWhatHiveWouldSend() {
    Relation input = Sql.scan(0, "b boolean, a array<string>, p decimal(4,2), s string, none int");
    List<Object> row = Sql.row(true, List.of("x"), HiveDecimal.create(1), "{\"q\":\"\\\"\"}", null);
    assertThat(run(transform(input, "tr '\t' ';'", "line string"), List.of(row)))
        .containsExactly("true;[\"x\"];1.00;{\"q\":\"\\\"\"};\\N");
  }

  @Test
  void aSingleColumnIsAWholeLine() {
    Relation lines = Sql.scan(0, "s string");
    assertThat(run(transform(lines, "cut -f2", "s string"), Sql.each("a\tb"))).containsExactly("b");
    assertThat(run(transform(lines, "cat", "s string"), Sql.each("a\tb\nc", "")))
        .containsExactly("a\tb\nc", "");
  }

  @Test
  void honoursHivesOwnEscaping() {
    settings.put("hive.transform.escape.input", "true");
    assertThat(
            run(transform(PAIRS, "sed s/t/n/", "n int, s string"), List.of(Sql.row(1, "a\tb\\"))))
        .containsExactly("1|a\nb\\");
  }

  @Test
  void withoutAsALineIsAKeyAndTheRest() {
    Settings rest = Settings.NONE.with("serialization.last.column.takes.rest", "true");
    Relation script =
        new Relation.Transform(
            PAIRS,
            "printf 'a\\tb\\tc\\r\\nd'",
            Settings.NONE,
            rest,
            Sql.columns("key string, value string"));
    assertThat(run(script, ONE)).containsExactly("a|b\tc", "d|NULL");
  }

  @Test
  void runsAnAddedFileBesideTheOthersInAFolderThatGoesAway() throws IOException {
    add("words", "w\n");
    add("job.sh", "#!/bin/sh\ncat words; echo \"$1\"; pwd\n");
    List<String> lines = run(transform(PAIRS, "job.sh '$HOME; x'", "s string"), ONE);
    assertThat(lines).startsWith("w", "$HOME; x");
    assertThat(Path.of(lines.get(2))).doesNotExist();
  }

  @Test
  void noPatternOfReadingAndWritingBlocks() throws IOException {
    add("job.sh", "seq 200000; seq 200000 >&2; sort");
    assertThat(run(Sql.count(transform(PAIRS, "sh job.sh", "s string")), many()))
        .containsExactly("250000");
  }

  @Test
  void aLimitStopsAnEndlessScript() {
    assertThat(run(new Relation.Limit(transform(PAIRS, "yes", "s string"), 0, 2), many()))
        .containsExactly("y", "y");
  }

  @Test
  void aFailureShowsTheScriptsOwnWords() throws IOException {
    add("job.sh", "printf 'no such\\033 rating\\n' >&2; exit 3");
    assertThatThrownBy(() -> run(transform(PAIRS, "sh job.sh", "s string"), many()))
        .hasMessage(
            "Cannot run 'sh job.sh': it ended with status 3.\nIts stderr:\n  no such\\x1b rating");
    assertThatThrownBy(() -> run(transform(PAIRS, "./absent", "s string"), ONE))
        .hasMessageContaining("it did not start");
    assertThatThrownBy(() -> run(transform(PAIRS, "cat | sort", "s string"), List.of()))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("sh -c");
  }

  @Test
  void outputThatDoesNotFitFails() {
    assertThatThrownBy(() -> run(transform(PAIRS, "cat", "n int, m int"), ONE))
        .hasMessageContainingAll("line 1 of its output", "column m", "The line: 1\\ta");
    Relation wide = transform(PAIRS, "cat", "n int, s string, t string");
    assertThatThrownBy(() -> run(wide, ONE))
        .hasMessageContainingAll("too few fields", "forager.field.count=any");
    settings.put("forager.field.count", "any");
    assertThat(run(wide, ONE)).containsExactly("1|a|NULL");
  }

  @Test
  void aScriptMustReadItsRowsUnlessExcused() {
    Relation head = transform(PAIRS, "head -n 1", "n int, s string");
    assertThatThrownBy(() -> run(head, many())).hasMessageContaining("before reading all its rows");
    settings.put("hive.exec.script.allow.partial.consumption", "true");
    assertThat(run(head, many())).containsExactly("0|some text");
  }

  @Test
  void aStalledScriptIsKilledWithAllThatItStarted() throws IOException {
    add(
        "job.sh",
        "(tail -f /dev/null & echo $! >&2); tail -f /dev/null & echo $! >&2; echo $$ >&2; wait");
    settings.put("forager.transform.timeout", "1");
    assertThatThrownBy(() -> run(transform(PAIRS, "sh job.sh", "s string"), ONE))
        .hasMessageContaining("neither read nor wrote for 1 s")
        .satisfies(failure ->
            assertThat(failure.getMessage().lines().skip(2).map(String::strip))
                .hasSize(3)
                .allSatisfy(TransformTest::assertEnds));
  }

  @Test
  void terminatingTheJvmKillsTheScript() throws IOException, InterruptedException {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    Process jvm =
        new ProcessBuilder(
                java.toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Stalled.class.getName())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try (BufferedReader out = jvm.inputReader(UTF_8)) {
      String[] script = out.readLine().strip().split(" ", -1);
      jvm.destroy();
      jvm.waitFor();
      assertEnds(script[0]);
      assertThat(Path.of(script[1])).doesNotExist();
    } finally {
      jvm.destroyForcibly();
    }
  }

  /** Prints the process id and the folder of a script that never ends. */
  static final class Stalled {
    private Stalled() {}

    public static void main(String[] arguments) throws IOException {
      Relation script =
          transform(PAIRS, "sh -c 'echo $$ $PWD; exec tail -f /dev/null'", "s string");
      BatchSink print = batch -> new RowText(script.columns()).print(batch, System.out);
      QueryRun run = QueryRun.open(List.of(new QueryRun.Output(script, print)), Sql.open(Sql.UTC));
      Sql.feed(run.input(0), PAIRS.columns(), Set.of(0, 1), ONE);
      run.finish();
    }
  }

  /** A killed orphan stays in the process table until init collects it, but it has no command. */
  private static void assertEnds(String pid) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(10);
    while (ProcessHandle.of(Long.parseLong(pid))
        .flatMap(process -> process.info().command())
        .isPresent()) {
      assertThat(System.nanoTime()).as("process %s is still running", pid).isLessThan(deadline);
      Thread.onSpinWait();
    }
  }

  private static Relation transform(Relation input, String command, String columns) {
    return new Relation.Transform(
        input, command, Settings.NONE, Settings.NONE, Sql.columns(columns));
  }

  private static List<List<Object>> many() {
    return IntStream.range(0, 50_000).mapToObj(i -> Sql.row(i, "some text")).toList();
  }

  private void add(String name, String content) throws IOException {
    files.add(Files.writeString(folder.resolve(name), content).toString());
  }

  private List<String> run(Relation relation, List<List<Object>> rows) {
    Environment environment =
        new Environment(
            new Settings(settings), List.of(), files, Map.of(), "default", "u", Instant.EPOCH);
    try (Functions functions = Sql.open(environment)) {
      return Sql.run(functions, relation, rows);
    }
  }
}
