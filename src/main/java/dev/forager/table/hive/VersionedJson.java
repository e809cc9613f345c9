package dev.forager.table.hive;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.Hashing;
import dev.forager.error.ForagerException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Stores records as JSON objects that begin with the version of their format. */
final class VersionedJson {
  private static final int FORMAT = JournalFormat.CURRENT.number();

  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
          .build();

  /** The fields that format 1 did not have, with the values that its files stand for. */
  private static final Map<Class<?>, Map<String, Object>> ADDED =
      Map.of(
          JournalEntry.class, Map.of("replaced", Replaced.NOTHING, "purge", false),
          JournalEntry.Receipt.class, Map.of("replaced", Replaced.NOTHING),
          Lease.class, Map.of("temporaryTables", List.of()));

  private VersionedJson() {}

  static byte[] bytes(Record value) throws IOException {
    return bytes(value, JournalFormat.CURRENT);
  }

  static byte[] bytes(Record value, JournalFormat format) throws IOException {
    ObjectNode object = MAPPER.createObjectNode().put("format", format.number());
    return MAPPER.writeValueAsBytes(object.setAll(MAPPER.<ObjectNode>valueToTree(value)));
  }

  static <T extends Record> Optional<T> read(Disk disk, Path file, Class<T> type)
      throws IOException {
    Optional<byte[]> content = disk.read(file);
    if (content.isEmpty()) {
      return Optional.empty();
    }
    try {
      JsonNode object = MAPPER.readTree(content.get());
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
                (name, value) ->
                    ((ObjectNode) object).putIfAbsent(name, MAPPER.valueToTree(value)));
      }
      return Optional.of(MAPPER.treeToValue(object, type));
    } catch (JacksonException e) {
      throw (Damaged) new Damaged(file).initCause(e);
    }
  }

  /** A name that is safe in a path, for any text. */
  static String digest(String text) {
    return Hashing.sha256().hashString(text, StandardCharsets.UTF_8).toString();
  }

  /** The file is there, and is not what Forager writes. */
  static final class Damaged extends IOException {
    private static final long serialVersionUID = 1L;

    private Damaged(Path file) {
      super(file + " is damaged");
    }
  }
}
