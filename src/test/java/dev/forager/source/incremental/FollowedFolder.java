package dev.forager.source.incremental;

import static dev.forager.source.Scans.gzip;
import static dev.forager.source.Scans.text;
import static dev.forager.source.Scans.write;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.forager.plan.Source;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A folder whose files get their times from the clock of the loads that follow it. */
abstract class FollowedFolder {
  @TempDir Path root;

  Path folder;
  Follower follower;

  @BeforeEach
  void follow() throws IOException {
    folder = Files.createDirectory(root.resolve("in"));
    follower = new Follower(text(folder, "s string"));
  }

  /** Makes the source a temporary table, whose location may be a glob or a file. */
  void locate(String glob) {
    Source stored = text(folder.resolve(glob), "s string");
    follower.source = new Source(stored.name(), stored.columns(), List.of(), stored.parts(), true);
  }

  @CanIgnoreReturnValue
  List<String> load() throws IOException {
    return follower.load();
  }

  void pass(Duration time) {
    follower.now = follower.now.plus(time);
  }

  /** The names of the files that the last load held back. */
  List<String> held() {
    return follower.held().stream()
        .map(file -> file.path().replace("file:" + folder + "/", ""))
        .toList();
  }

  /** Writes over a file, keeping its inode. */
  void put(String name, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    stamp(write(folder.resolve(name), name.endsWith(".gz") ? gzip(bytes) : bytes));
  }

  /** Puts a new file in the place of one, as {@code sed -i} does. */
  void replace(String name, String text) throws IOException {
    stamp(write(folder.resolve(".new"), text));
    move(".new", name);
  }

  void append(String name, String text) throws IOException {
    stamp(Files.writeString(folder.resolve(name), text, StandardOpenOption.APPEND));
  }

  void move(String name, String other) throws IOException {
    Files.createDirectories(folder.resolve(other).getParent());
    Files.move(folder.resolve(name), folder.resolve(other), StandardCopyOption.ATOMIC_MOVE);
  }

  String read(String name) throws IOException {
    try (InputStream in = Files.newInputStream(folder.resolve(name))) {
      return new String(
          (name.endsWith(".gz") ? new GZIPInputStream(in) : in).readAllBytes(), UTF_8);
    }
  }

  void stamp(Path file) throws IOException {
    pass(Duration.ofMillis(1));
    Files.setLastModifiedTime(file, FileTime.from(follower.now));
  }

  static List<String> numbers(int from, int to) {
    return IntStream.range(from, to).mapToObj(String::valueOf).toList();
  }

  static String lines(int from, int to) {
    return String.join("\n", numbers(from, to)) + "\n";
  }
}
