package dev.forager.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.forager.error.ForagerException;
import dev.forager.error.UsageException;
import dev.forager.task.InsertResult;
import dev.forager.task.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The file of {@code --report}. It is written on closing, however the script ended. */
final class Report implements AutoCloseable {
  private final @Nullable Path file;
  private final ObjectNode root = JsonNodeFactory.instance.objectNode();
  private final ArrayNode loads = root.putArray("loads");

  /** Finds a bad path before any load, and leaves no earlier run's counts if this one is killed. */
  Report(@Nullable Path file) {
    this.file = file;
    if (file != null
        && (Files.isRegularFile(file) || Files.isDirectory(file) || !Files.exists(file))) {
      try {
        Files.writeString(file, root + "\n");
      } catch (IOException e) {
        throw new UsageException("Cannot write the report " + file + ": " + e);
      }
    }
  }

  void add(Outcome outcome, Duration elapsed) {
    for (InsertResult insert : outcome.inserts()) {
      ObjectNode load =
          loads
              .addObject()
              .put("table", insert.table().toString())
              .put("status", insert.status().name().toLowerCase(Locale.ROOT))
              .put("load_id", insert.loadId())
              .put("lines", insert.lines().lines())
              .put("skipped", insert.lines().skipped())
              .put("rejected", insert.lines().rejected())
              .put("parsed", insert.lines().parsed())
              .put("written", insert.written())
              .put("unwritable", insert.unwritable())
              .put("seconds", elapsed.toMillis() / 1000.0)
              .put("error", insert.error());
      load.putObject("replaced")
          .put("rows", insert.replaced().rows())
          .put("files", insert.replaced().files())
          .put("bytes", insert.replaced().bytes());
      insert.partitions().forEach(load.putArray("partitions")::add);
      outcome.unfinished().forEach(load.putArray("unfinished")::add);
      ArrayNode held = load.putArray("held_back");
      outcome
          .held()
          .forEach(file -> held.addObject().put("file", file.path()).put("reason", file.reason()));
    }
  }

  @Override
  public void close() {
    if (file != null) {
      try {
        Files.writeString(file, root + "\n");
      } catch (IOException e) {
        throw new ForagerException("Cannot write the report " + file + ": " + e, e);
      }
    }
  }
}
