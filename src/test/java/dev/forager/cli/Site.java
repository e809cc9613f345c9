package dev.forager.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** A folder with input files and a warehouse, on which the command line runs in this JVM. */
public final class Site {
  /** What one call gave. */
  public record Result(int status, String out, String err, Path report) {
    public List<String> rows() {
      return out.lines().toList();
    }

    public List<JsonNode> loads() {
      try {
        JsonNode loads = new ObjectMapper().readTree(report.toFile()).get("loads");
        return StreamSupport.stream(loads.spliterator(), false).toList();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    /** The last load's lines, skipped, rejected, parsed and written. */
    public List<Integer> counts() {
      JsonNode last = loads().get(loads().size() - 1);
      return Stream.of("lines", "skipped", "rejected", "parsed", "written")
          .map(name -> last.get(name).asInt())
          .toList();
    }
  }

  private final Path root;
  private int calls;

  public Site(Path root) {
    this.root = root;
  }

  public Path warehouse() {
    return root.resolve("warehouse");
  }

  @CanIgnoreReturnValue
  public Path file(String name, String content) {
    return file(name, content.getBytes(UTF_8));
  }

  @CanIgnoreReturnValue
  public Path file(String name, byte[] content) {
    try {
      Path file = root.resolve(name);
      Files.createDirectories(file.getParent());
      return Files.write(file, content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs a script that must succeed. In it and in the options, {@code @/} is the folder. */
  @CanIgnoreReturnValue
  public Result run(String script, String... options) {
    return expect(0, script, options);
  }

  @CanIgnoreReturnValue
  public Result expect(int status, String script, String... options) {
    Path report = root.resolve("report" + ++calls + ".json");
    String[] arguments =
        Stream.concat(
                Stream.of("--warehouse", warehouse().toString(), "--report", report.toString()),
                Stream.of(options).map(this::placed))
            .toArray(String[]::new);
    Result result = call(placed(script), report, arguments);
    assertThat(result.status()).as(result.err()).isEqualTo(status);
    assertThat(result.err()).doesNotContain("\tat ", "--verbose");
    return result;
  }

  public Result command(String... arguments) {
    return call("", root, Stream.of(arguments).map(this::placed).toArray(String[]::new));
  }

  private static Result call(String stdin, Path report, String[] arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Streams streams =
        new Streams(
            new ByteArrayInputStream(stdin.getBytes(UTF_8)),
            out,
            new PrintStream(err, true, UTF_8),
            false);
    int status = Forager.run(streams, arguments);
    return new Result(status, out.toString(UTF_8), err.toString(UTF_8), report);
  }

  private String placed(String text) {
    return text.replace("@/", root + "/");
  }

  /** The data files under a table's folder, as paths from that folder. */
  public List<String> files(String table) {
    Path top = warehouse().resolve(table);
    try (Stream<Path> all = Files.exists(top) ? Files.walk(top) : Stream.empty()) {
      return all.filter(Files::isRegularFile)
          .map(file -> top.relativize(file).toString())
          .filter(name -> !name.matches("(.*/)?[_.].*"))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
