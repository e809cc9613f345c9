package dev.forager.source.incremental;

import static dev.forager.source.Scans.gzip;
import static dev.forager.source.Scans.text;
import static dev.forager.source.Scans.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.plan.LineCounts;
import dev.forager.plan.Setting;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that an incremental load holds back, and the ways to go on. */
class HeldFilesTest extends FollowedFolder {
  private static final String BAD = lines(0, 1000) + "junk\n".repeat(101);

  @BeforeEach
  void readNumbers() {
    follower.source = text(folder, "n int");
    follower.pieceBytes = 3000;
  }

  @ParameterizedTest
  @CsvSource({"5, 0", "5, 2", "20000, 0", "20000, 700", "20000, 19998"})
  void aFileThatLostALineIsHeldUntilItIsResumed(int size, int removed) throws IOException {
    put("a.log", lines(0, size));
    load();
    replace("a.log", (removed == 0 ? "" : lines(0, removed)) + lines(removed + 1, size + 2));
    put("b.log", "-1\n");
    assertThat(load()).containsExactly("-1");
    assertThat(follower.held()).singleElement().asString().contains("a.log", "edited", "resume");
    move("a.log", "a.log.1");
    assertThat(load()).isEmpty();
    assertThat(held()).containsExactly("a.log.1");
    assertThat(follower.loadWith(Setting.INCREMENTAL_EDITED.key(), "resume"))
        .isEqualTo(numbers(size, size + 2));
    assertThat(load()).isEmpty();
    assertThat(held()).isEmpty();
  }

  @Test
  void otherEditsAreHeldToo() throws IOException {
    List<String> edits =
        List.of(
            lines(0, 5000).replace("\n", "\r\n"),
            lines(4900, 5000),
            lines(0, 3000),
            lines(2400, 4900),
            "7\n" + lines(0, 5000),
            lines(0, 5000).replace("\n2500\n", "\n9999\n"));
    for (String edited : edits) {
      follower.ledger = null;
      put("a.log", lines(0, 5000));
      load();
      put("a.log", edited);
      assertThat(load()).isEmpty();
      assertThat(held()).containsExactly("a.log");
    }
  }

  @Test
  void anEditThatLeavesABackupGoesOnAfterTheBackup() throws IOException {
    put("a.log", lines(0, 10));
    load();
    append("a.log", "10\n");
    move("a.log", "a.log.bak");
    put("a.log", lines(1, 12));
    assertThat(load()).containsExactly("10");
    assertThat(follower.loadWith(Setting.INCREMENTAL_EDITED.key(), "resume")).containsExactly("11");
  }

  @Test
  void anEditedFileCanBePutBackSkippedOrReloaded() throws IOException {
    put("a.log", lines(0, 10));
    load();
    put("a.log", lines(0, 9) + "11\n");
    assertThat(follower.loadWith(Setting.INCREMENTAL_EDITED.key(), "resume")).isEmpty();
    assertThat(follower.held()).singleElement().asString().contains("cannot be found");
    String held = follower.ledger;

    assertThat(follower.loadWith(Setting.INCREMENTAL_EDITED.key(), "reload")).hasSize(10);
    follower.ledger = held;
    assertThat(follower.loadWith(Setting.INCREMENTAL_EDITED.key(), "skip")).isEmpty();
    append("a.log", "12\n");
    assertThat(load()).containsExactly("12");
    follower.ledger = held;
    put("a.log", lines(0, 12));
    assertThat(load()).containsExactly("10", "11");
  }

  @Test
  void aRepeatedLastLineIsNoPlaceToResume() throws IOException {
    put("a.log", lines(0, 100) + "-1\n");
    load();
    replace("a.log", lines(0, 110) + "-1\n110\n");
    assertThat(follower.loadWith(Setting.INCREMENTAL_EDITED.key(), "resume")).isEmpty();
    assertThat(held()).containsExactly("a.log");
  }

  @Test
  void aFileWhoseFooterMovedCanBeResumed() throws IOException {
    follower.source =
        text(folder, "n int", "skip.footer.line.count", "1", Setting.INCREMENTAL_WAIT.key(), "0");
    put("a.csv", "1\n2\ntotal 2\n");
    load();
    put("a.csv", "1\n2\n3\ntotal 3\n");
    assertThat(follower.loadWith(Setting.INCREMENTAL_EDITED.key(), "resume")).containsExactly("3");
  }

  @Test
  void aFileWithOtherLinesUnderTheSameHeaderIsNew() throws IOException {
    follower.source =
        text(folder, "n int", "skip.header.line.count", "1", "forager.comment.prefix", "#");
    put("export.csv", "n\n#a\n#b\n1\n");
    load();
    put("export.csv", "n\n#a\n#b\n2\n3\n");
    assertThat(load()).containsExactly("2", "3");
  }

  @Test
  void aFileWithManyRejectsIsHeldAloneAndTheyAreKeptOnce() throws IOException {
    put("bad.log", BAD);
    for (int day = 1; day <= 3; day++) {
      put(day + ".log", day * 10_000 + "\n");
      assertThat(load()).containsExactly(day + "0000");
      assertThat(follower.held()).singleElement().asString().contains("bad.log", "101 of 1,101");
    }
    put("bad.log.1", BAD);
    put("bad.log", "5\n");
    assertThat(load()).containsExactly("5");
    append("bad.log.1", "1000\nmore junk\n");
    assertThat(load()).isEmpty();
    assertThat(follower.outcome.counts()).isEqualTo(new LineCounts(0, 1, 0));

    assertThat(follower.loadWith(Setting.REJECT_LIMIT.key(), "0.2")).isEqualTo(numbers(0, 1001));
    assertThat(follower.outcome.counts()).isEqualTo(new LineCounts(0, 0, 1001));
    assertThat(follower.keptRejects).hasSize(102);
    assertThat(load()).isEmpty();
    assertThat(held()).isEmpty();
  }

  @Test
  void aHeldFileIsLoadedOnceItOrItsTableIsMendedOrItHasEnoughGoodLines() throws IOException {
    put("a.log", lines(-10, 0));
    load();
    append("a.log", BAD);
    assertThat(load()).isEmpty();
    String held = follower.ledger;

    append("a.log", lines(1000, 3000));
    assertThat(load()).isEqualTo(numbers(0, 3000));
    assertThat(follower.keptRejects).hasSize(101);
    follower.ledger = held;
    replace("a.log", lines(-10, 1000));
    assertThat(load()).isEqualTo(numbers(0, 1000));
    follower.ledger = held;
    replace("a.log", lines(-10, 0) + BAD);
    follower.source = text(folder, "n string");
    assertThat(load()).hasSize(1101);
  }

  @Test
  void aFewBadLinesAreHeldOnlyWhileTheyAreMostOfWhatIsNew() throws IOException {
    put("a.log", "junk\n");
    assertThat(load()).isEmpty();
    assertThat(held()).containsExactly("a.log");
    put("b.log", "1\n2\n");
    assertThat(load()).containsExactly("1", "2");
    assertThat(held()).isEmpty();
    assertThat(follower.keptRejects).hasSize(1);
  }

  @Test
  void aFileThatCannotBeReadIsHeldAloneUntilItIsReplaced() throws IOException {
    byte[] packed = gzip(lines(0, 50_000).getBytes(UTF_8));
    stamp(write(folder.resolve("cut.gz"), Arrays.copyOf(packed, packed.length - 100)));
    stamp(write(folder.resolve("packed.log"), packed));
    put("good.log", "-1\n");
    pass(Duration.ofHours(1));
    assertThat(load()).containsExactly("-1");
    assertThat(load()).isEmpty();
    assertThat(held()).containsExactly("cut.gz", "packed.log");
    stamp(write(folder.resolve("cut.gz"), packed));
    assertThat(load()).isEqualTo(numbers(0, 50_000));
  }
}
