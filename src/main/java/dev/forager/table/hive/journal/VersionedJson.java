package dev.forager.table.hive.journal;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.forager.error.ForagerException;
import dev.forager.storage.RecordJson;
import dev.forager.storage.disk.Disk;
import dev.forager.table.Replaced;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Stores records as JSON objects that begin with the version of their format. */
public final class VersionedJson {
  private static final int FORMAT = JournalFormat.CURRENT.number();

  /** The fields that format 1 did not have, with the values that its files stand for. */
  private static final Map<Class<?>, Map<String, Object>> ADDED =
      Map.of(
          JournalEntry.class, Map.of("replaced", Replaced.NOTHING, "purge", false),
          JournalEntry.Receipt.class, Map.of("replaced", Replaced.NOTHING),
          Lease.class, Map.of("temporaryTables", List.of()));

  private VersionedJson() {}

  public static byte[] bytes(Record value) throws IOException {
    return bytes(value, JournalFormat.CURRENT);
  }

  static byte[] bytes(Record value, JournalFormat format) throws IOException {
    ObjectNode object = JsonNodeFactory.instance.objectNode().put("format", format.number());
    return RecordJson.bytes(object.setAll((ObjectNode) RecordJson.tree(value)));
  }

  public static <T extends Record> Optional<T> read(Disk disk, Path file, Class<T> type)
      throws IOException {
    Optional<byte[]> content = disk.read(file);
    if (content.isEmpty()) {
      return Optional.empty();
    }
    try {
      JsonNode object = RecordJson.parse(content.get());
      int format = object.path("format").asInt();
      if (format > FORMAT) {
        throw new ForagerException(
            "Cannot read %s: it has format %d, and this Forager knows format %d. Use the newer Forager that wrote it."
                .formatted(file, format, FORMAT));
      }
      if (format < 1) {
        throw new Damaged(file);
      }
      if (format == JournalFormat.FIRST.number()) {
        ADDED
            .getOrDefault(type, Map.of())
            .forEach(
                (name, value) -> ((ObjectNode) object).putIfAbsent(name, RecordJson.tree(value)));
      }
      return Optional.of(RecordJson.readWhole(object, type));
    } catch (JacksonException e) {
      throw (Damaged) new Damaged(file).initCause(e);
    }
  }

  /** The file is there, and is not what Forager writes. */
  static final class Damaged extends IOException {
    private static final long serialVersionUID = 1L;

    private Damaged(Path file) {
      super(file + " is damaged");
    }
  }
}
