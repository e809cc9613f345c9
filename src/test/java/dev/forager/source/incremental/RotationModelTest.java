package dev.forager.source.incremental;

import static dev.forager.source.Scans.CONFIGURATION;
import static dev.forager.source.Scans.gzip;
import static dev.forager.source.Scans.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.source.Scans.Rejected;
import dev.forager.source.file.ChangedFileException;
import dev.forager.source.file.Lister;
import dev.forager.source.file.RacedLister;
import dev.forager.source.incremental.ledger.HeldFile;
import dev.forager.source.incremental.ledger.SourceFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Plays random histories of a log on real files. Rotation goes in its real steps, and a load may
 * come between any two of them, or any of them may come in the middle of a load or its listing.
 */
class RotationModelTest extends FollowedFolder {
  private static final int STEPS = 70;

  private enum Style {
    CREATE,
    NO_CREATE,
    COPY_TRUNCATE,
    COPY
  }

  private interface Step {
    void run() throws IOException;
  }

  private static final class Killed extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private Random random;
  private String log;
  private Style style;
  private boolean dated;
  private boolean compresses;
  private boolean delaysCompressing;
  private boolean readsFolder;
  private String oldFolder;
  private String padding;

  private final Deque<Step> rotation = new ArrayDeque<>();
  private final List<String> rotated = new ArrayList<>();
  private final List<String> extras = new ArrayList<>();
  private final List<String> history = new ArrayList<>();
  private final Set<String> written = new HashSet<>();
  private final Set<String> cut = new HashSet<>();
  private final List<String> loaded = new ArrayList<>();
  private final List<String> deliveries = new ArrayList<>();
  private OutputStream writer;
  private Path writing;
  private String rest = "";
  private String line = "";
  private int count;
  private long deliveredAt;
  private List<String> heldFiles = List.of();
  private boolean editedSinceLoad;

  static IntStream seeds() {
    return IntStream.range(
        Integer.getInteger("rotation.from", 0), Integer.getInteger("rotation.to", 150));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void eachLineLandsOnceOrItsFileIsNamed(int seed) throws IOException {
    choose(new Random(seed * 7919L + 13));
    reopen();
    try {
      load(SourceFiles.OnEdit.HOLD);
      for (int i = 0; i < STEPS; i++) {
        act();
        if (random.nextInt(3) == 0) {
          loadAmidChanges();
        }
      }
      while (!rotation.isEmpty()) {
        rotation.remove().run();
      }
      finishLine();
      load(SourceFiles.OnEdit.RESUME);
    } finally {
      writer.close();
    }
    assertEveryLineIsAccountedFor();
    assertThat(load(SourceFiles.OnEdit.HOLD)).as(story()).isEmpty();
  }

  private void choose(Random seeded) throws IOException {
    random = seeded;
    style = Style.values()[random.nextInt(Style.values().length)];
    log = random.nextInt(3) == 0 ? "local0" : "app.log";
    dated = random.nextBoolean();
    compresses = random.nextBoolean();
    delaysCompressing = random.nextBoolean();
    readsFolder = random.nextInt(4) > 0;
    oldFolder = readsFolder && random.nextInt(3) == 0 ? "old/" : "";
    // Short and long common beginnings are judged differently.
    padding = " ".repeat(random.nextBoolean() ? 0 : 1500);
    follower.pieceBytes = 40 + padding.length();
    follower.settings = Settings.NONE.with(Setting.REJECT_LIMIT, "1");
    if (!readsFolder) {
      locate("{*.log,local0,orders-*}");
      put("orders-none", "");
    }
    history.add(
        List.of(style, dated, compresses, delaysCompressing, readsFolder, padding.length())
            .toString());
  }

  private void act() throws IOException {
    pass(Duration.ofSeconds(random.nextInt(10) == 0 ? 3600 : 2));
    if (!rotation.isEmpty()) {
      rotation.remove().run();
      return;
    }
    switch (random.nextInt(16)) {
      case 0, 1 -> rotate();
      case 2 -> link();
      case 3 -> backUp();
      case 4 -> edit();
      case 5 -> archive();
      case 6 -> deliver();
      default -> writeLine();
    }
  }

  private void writeLine() throws IOException {
    finishLine();
    line = "a line that begins like all others " + padding + count++ + ".";
    written.add(line);
    int half = random.nextInt(3) > 0 ? line.length() + 1 : 1 + random.nextInt(line.length() - 1);
    send((line + "\n").substring(0, half));
    rest = (line + "\n").substring(half);
    history.add("write " + (count - 1) + (rest.isEmpty() ? "" : " in part"));
  }

  private void finishLine() throws IOException {
    if (!rest.isEmpty()) {
      send(rest);
      rest = "";
    }
  }

  private void send(String text) throws IOException {
    writer.write(text.getBytes(UTF_8));
    stamp(writing);
  }

  private void reopen() throws IOException {
    finishLine();
    if (writer != null) {
      writer.close();
    }
    writing = folder.resolve(log);
    writer = Files.newOutputStream(writing, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    stamp(writing);
  }

  private void rotate() {
    for (int i = 0; i < rotated.size() && !dated; i++) {
      int index = i;
      String next = oldFolder + log + "." + (rotated.size() - i + 1);
      then("shift", () -> rename(index, next + (rotated.get(index).endsWith(".gz") ? ".gz" : "")));
    }
    String name = oldFolder + log + (dated ? "-" + (20300000 + count++) : ".1");
    if (style == Style.COPY || style == Style.COPY_TRUNCATE) {
      then("begin to copy", () -> put(name, read(log).substring(0, read(log).length() / 2)));
      then("copy", () -> put(name, read(log)));
    }
    if (style == Style.COPY_TRUNCATE) {
      then("truncate", this::truncate);
    } else if (style != Style.COPY) {
      then("rename", () -> renameLog(name));
      if (style == Style.CREATE) {
        then("create", () -> put(log, ""));
      }
      then("write late", this::writeLine);
      then("reopen", this::reopen);
    }
    then("rotated", () -> rotated.add(name));
    int packed = rotated.size() - (delaysCompressing ? 1 : 0);
    if (compresses && packed >= 0) {
      then("begin to compress", () -> compress(packed, 2));
      then("compress", () -> compress(packed, 1));
      then("remove", () -> removeCompressed(packed));
    }
  }

  private void then(String what, Step step) {
    rotation.add(() -> {
      history.add(what);
      step.run();
    });
  }

  private void rename(int index, String name) throws IOException {
    move(rotated.get(index), name);
    rotated.set(index, name);
  }

  private void renameLog(String name) throws IOException {
    Files.deleteIfExists(folder.resolve("current"));
    move(log, name);
    writing = folder.resolve(name);
  }

  private void truncate() throws IOException {
    put(log, "");
    if (!rest.isEmpty()) {
      cut.add(line);
    }
  }

  private void compress(int index, int share) throws IOException {
    Path plain = folder.resolve(rotated.get(index));
    byte[] packed = gzip(Files.readAllBytes(plain));
    Path file = write(Path.of(plain + ".gz"), Arrays.copyOf(packed, packed.length / share));
    stamp(file);
    if (share == 1) {
      Files.setLastModifiedTime(file, Files.getLastModifiedTime(plain));
    }
  }

  private void removeCompressed(int index) throws IOException {
    Files.delete(folder.resolve(rotated.get(index)));
    rotated.set(index, rotated.get(index) + ".gz");
  }

  /** A file that no load has seen has no name that is more its own than the hard link. */
  private void link() {
    if (!readsFolder || !follower.ledger.contains("/" + log + "\t")) {
      return;
    }
    Path hard = folder.resolve(random.nextBoolean() ? "a-link" : "z-link");
    then(
        "link",
        () -> {
          Files.deleteIfExists(folder.resolve("current"));
          Files.createSymbolicLink(folder.resolve("current"), Path.of(log));
          Files.createLink(hard, folder.resolve(log));
        });
    then("write", this::writeLine);
    then("unlink", () -> Files.delete(hard));
  }

  private void backUp() throws IOException {
    if (readsFolder && rest.isEmpty() && extras.isEmpty() && !editedSinceLoad) {
      history.add("back up");
      put(log + ".bak", read(log));
      extras.add(log + ".bak");
    }
  }

  /** Takes out a line that was loaded, as {@code sed -i} does. */
  private void edit() throws IOException {
    finishLine();
    List<String> lines = new ArrayList<>(read(log).lines().toList());
    List<String> known = lines.stream().filter(loaded::contains).toList();
    if (known.size() > 2 && !editedSinceLoad && held().isEmpty()) {
      String removed = known.get(random.nextInt(known.size()));
      history.add("remove " + brief(removed));
      lines.remove(removed);
      replace(log, String.join("\n", lines) + "\n");
      reopen();
      editedSinceLoad = true;
    }
  }

  private void archive() throws IOException {
    List<String> from = random.nextBoolean() ? rotated : extras;
    if (!from.isEmpty() && loaded.containsAll(read(from.get(0)).lines().toList())) {
      history.add("archive " + from.get(0));
      Files.move(folder.resolve(from.remove(0)), root.resolve("archived" + count++));
    }
  }

  /** A day's file, which begins with all of the day before. That is removed once it is loaded. */
  private void deliver() throws IOException {
    long landed = loaded.stream().filter(row -> row.startsWith("order")).count();
    if (landed == deliveries.size()) {
      int day = (int) deliveries.stream().filter("order 0"::equals).count();
      history.add("deliver " + day);
      // The new file may get the old one's inode, and births are timed only to the kernel's tick.
      while (System.nanoTime() - deliveredAt < Duration.ofMillis(12).toNanos()) {
        Thread.onSpinWait();
      }
      Files.deleteIfExists(folder.resolve("orders-03-" + day + ".csv"));
      List<String> orders = numbers(0, day + 1).stream().map(n -> "order " + n).toList();
      put("orders-03-" + (day + 1) + ".csv", String.join("\n", orders) + "\n");
      deliveries.addAll(orders);
      deliveredAt = System.nanoTime();
    }
  }

  private void loadAmidChanges() throws IOException {
    boolean raced = random.nextInt(3) == 0;
    int[] changes = {raced ? 1 + random.nextInt(4) : 0};
    boolean kills = random.nextInt(5) == 0;
    Runnable disturbance =
        () -> {
          if (kills && random.nextInt(6) == 0) {
            throw new Killed();
          }
          while (changes[0] > 0 && random.nextInt(4) == 0) {
            changes[0]--;
            try {
              history.add("meanwhile:");
              if (rotation.isEmpty() && random.nextBoolean()) {
                rotate();
              } else if (rotation.isEmpty()) {
                writeLine();
              } else {
                rotation.remove().run();
              }
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          }
        };
    follower.lister = RacedLister.of(CONFIGURATION, disturbance);
    follower.betweenSteps = disturbance;
    try {
      load(random.nextInt(3) == 0 ? SourceFiles.OnEdit.RESUME : SourceFiles.OnEdit.HOLD);
    } catch (Killed e) {
      history.add("killed");
    } catch (ChangedFileException e) {
      assertThat(raced).as(story()).isTrue();
      history.add("failed");
    } finally {
      follower.lister = new Lister(CONFIGURATION);
      follower.betweenSteps = () -> {};
    }
  }

  @CanIgnoreReturnValue
  private List<String> load(SourceFiles.OnEdit onEdit) throws IOException {
    history.add("LOAD " + onEdit);
    List<String> rows = follower.loadWith(Setting.INCREMENTAL_EDITED.key(), onEdit.name());
    heldFiles = follower.held().stream().map(HeldFile::path).toList();
    history.add(rows.stream().map(RotationModelTest::brief).toList() + " held " + held());
    loaded.addAll(rows);
    editedSinceLoad = !heldFiles.isEmpty();
    assertThat(logLines()).as(story()).doesNotHaveDuplicates().allMatch(written::contains);
    return rows;
  }

  @Override
  List<String> held() {
    return heldFiles.stream().map(path -> path.replace("file:" + folder + "/", "")).toList();
  }

  private void assertEveryLineIsAccountedFor() throws IOException {
    Set<String> missing = new HashSet<>(written);
    logLines().forEach(missing::remove);
    for (String name : held()) {
      read(name).lines().forEach(missing::remove);
    }
    List<String> halves = follower.keptRejects.stream().map(Rejected::line).toList();
    missing.removeIf(whole ->
        cut.contains(whole) && (!held().isEmpty() || halves.stream().anyMatch(whole::startsWith)));
    assertThat(missing).as(story()).isEmpty();
    assertThat(loaded)
        .as(story())
        .filteredOn(row -> row.startsWith("order"))
        .containsExactlyInAnyOrderElementsOf(deliveries);
  }

  private List<String> logLines() {
    return loaded.stream().filter(row -> !row.startsWith("order")).toList();
  }

  private static String brief(String row) {
    return row.replaceFirst("^a line that begins like all others +", "");
  }

  private String story() {
    return String.join("; ", history) + "\n" + follower.ledger;
  }
}
