package dev.forager.source;

import static dev.forager.source.Scans.CONFIGURATION;
import static dev.forager.source.Scans.SIMPLE;
import static dev.forager.source.Scans.TEXT;
import static dev.forager.source.Scans.columns;
import static dev.forager.source.Scans.descriptor;
import static dev.forager.source.Scans.gzip;
import static dev.forager.source.Scans.plan;
import static dev.forager.source.Scans.run;
import static dev.forager.source.Scans.scan;
import static dev.forager.source.Scans.text;
import static dev.forager.source.Scans.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.plan.Split;
import dev.forager.plan.TableName;
import dev.forager.source.Scans.Outcome;
import dev.forager.source.account.ScanProgress;
import dev.forager.source.account.ScanResult;
import dev.forager.storage.PartitionNames;
import dev.forager.vector.BatchSink;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceScannerTest {
  private static final String COLUMNS = "n int; s string";

  @TempDir Path folder;

  @Test
  void eachPartitionIsReadByItsOwnDescriptor() throws IOException {
    Path old = write(folder.resolve("old/a"), "1;7\n");
    Path fresh = write(folder.resolve("new/a"), "3000000000,b,c\n");
    String now = "n bigint; s string; added string";
    Source source =
        new Source(
            new TableName("default", "src"),
            columns(now),
            columns("day date; k int"),
            List.of(
                new Source.Part(
                    List.of("2020-01-02", "8"),
                    descriptor(old.getParent(), "n int; s int", SIMPLE, TEXT, "field.delim", ";")),
                new Source.Part(
                    List.of("2020-01-03", PartitionNames.DEFAULT_VALUE),
                    descriptor(fresh.getParent(), now, SIMPLE, TEXT))),
            false);
    List<StageTask> tasks = plan(source, Settings.NONE, 1).tasks(0);
    assertThat(run(source, Settings.NONE, tasks, 0, 1, 2, 3, 4, 5).rows())
        .containsExactly(
            "1|7|NULL|2020-01-02|8|file:" + old, "3000000000|b|c|2020-01-03|NULL|file:" + fresh);
  }

  @Test
  void aColumnThatIsNotReadHasNoVectorAndCannotReject() throws IOException {
    write(folder.resolve("a"), "oops,b\n");
    Source source = text(folder, COLUMNS);
    List<Boolean> present = new ArrayList<>();
    BatchSink sink = batch -> Stream.of(batch.cols).forEach(v -> present.add(v != null));
    assertThat(scanWith(source, sink, () -> false, ScanProgress.NONE).counts().parsed()).isOne();
    assertThat(present).containsExactly(false, true, false);
  }

  @Test
  void rowsStayIntactAcrossBatchesAndBuffers() throws IOException {
    List<String> lines =
        IntStream.range(0, 40_000).mapToObj(n -> n + "," + "值".repeat(n % 50)).toList();
    for (String charset : List.of("UTF-8", "GBK", "UTF-16")) {
      write(folder.resolve("a"), String.join("\n", lines).getBytes(Charset.forName(charset)));
      assertThat(scan(text(folder, COLUMNS, "serialization.encoding", charset)).rows())
          .isEqualTo(lines.stream().map(line -> line.replace(',', '|')).toList());
    }
  }

  @Test
  void readingStopsWhenTheQueryIsSatisfied() throws IOException {
    write(folder.resolve("a"), "1,a\n".repeat(5000));
    write(folder.resolve("b.gz"), "not read, so not found corrupt");
    List<Integer> sizes = new ArrayList<>();
    scanWith(
        text(folder, COLUMNS), b -> sizes.add(b.size), () -> !sizes.isEmpty(), ScanProgress.NONE);
    assertThat(sizes).containsExactly(Vectors.BATCH_ROWS);
  }

  @Test
  void progressAddsUpToThePlan() throws IOException {
    write(folder.resolve("a"), "1,a\n".repeat(400_000) + "x\n");
    write(folder.resolve("b.gz"), gzip("2,b\n".getBytes(UTF_8)));
    Source source = text(folder, COLUMNS);
    List<long[]> calls = new ArrayList<>();
    scanWith(source, batch -> {}, () -> false, (b, l, r) -> calls.add(new long[] {b, l, r}));
    assertThat(IntStream.range(0, 3).mapToLong(i -> calls.stream().mapToLong(c -> c[i]).sum()))
        .containsExactly(
            plan(source, Settings.NONE, 1).works().stream()
                .mapToLong(work -> work.split().bytes())
                .sum(),
            400_002L,
            1L);
    assertThat(calls).allMatch(call -> call[0] < 1 << 20);
  }

  @Test
  void aFileIsReadOnlyUpToItsPlannedLength() throws IOException {
    Source source = text(folder, COLUMNS);
    write(folder.resolve("cut"), "1,a\n2,ha");
    write(folder.resolve("whole"), "3,c");
    ScanPlan plan = plan(source, Settings.NONE, 1);
    write(folder.resolve("cut"), "1,a\n2,half\n9,z\n");
    write(folder.resolve("whole"), "3,c\n9,z\n");
    Outcome outcome = run(source, Settings.NONE, plan.tasks(0));
    assertThat(outcome.rows()).containsExactly("1|a", "3|c");
    assertThat(outcome.rejects().get(0).reason()).contains("still being written");
  }

  @Test
  void aFileThatShrankOrWentFailsByName() throws IOException {
    Source source = text(folder, COLUMNS);
    Path file = write(folder.resolve("a.log"), "1,a\n2,b\n");
    ScanPlan plan = plan(source, Settings.NONE, 1);
    write(file, "1,a\n");
    assertThatThrownBy(() -> run(source, Settings.NONE, plan.tasks(0)))
        .hasMessageContainingAll(file.toString(), "cut short");
    Files.delete(file);
    assertThatThrownBy(() -> run(source, Settings.NONE, plan.tasks(0)))
        .hasMessageContainingAll(file.toString(), "moved");
  }

  private static ScanResult scanWith(
      Source source, BatchSink rows, BooleanSupplier satisfied, ScanProgress progress)
      throws IOException {
    try (SourceScanner scanner =
        new SourceScanner(
            source, Set.of(1), Settings.NONE, CONFIGURATION, rows, b -> {}, satisfied, progress)) {
      for (Split split : plan(source, Settings.NONE, 1).tasks(0).get(0).splits()) {
        scanner.scan(split);
      }
      return scanner.finish();
    }
  }
}
