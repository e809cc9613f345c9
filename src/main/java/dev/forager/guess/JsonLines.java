package dev.forager.guess;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.forager.format.json.OpenxJsonSyntax;
import dev.forager.format.registry.RowFormat;
import dev.forager.plan.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** One JSON object a line. A field's type is the one that holds all its values in the sample. */
final class JsonLines {
  private static final int MOST_COLUMNS = 1000;
  private static final int MOST_STRUCT_FIELDS = 100;
  private static final int MOST_DEPTH = 12;

  /** The metastore's limit. */
  private static final int LONGEST_TYPE = 2000;

  /** The values that one key has, and how it was first spelled. */
  private record Member(String key, List<JsonNode> values) {}

  private final Names names = new Names();
  private final Map<String, String> namesByKey = new HashMap<>();
  private final Map<String, String> mappings = new HashMap<>();
  private final Set<String> clashingKeys = new TreeSet<>();
  private final ValueTypes types = new ValueTypes();

  private JsonLines() {}

  static Optional<Proposal> propose(FileSample sample) {
    List<FileSample.Line> lines = sample.filledLines();
    List<JsonNode> objects = objects(lines);
    String first = lines.get(0).text().strip();
    if (first.matches("(?s)\\[|\\[\\s*\\{.*") || objects.size() * 2 < lines.size()) {
      if (first.matches("(?s)\\[|\\{|(?:\\[\\s*)?\\{\\s*\".*")) {
        throw sample.refusal(
            "it begins as JSON, but only %d of its first %d lines are whole objects.\n"
                    .formatted(objects.size(), lines.size())
                + "Write one object on each line, with jq -c . or, for an array, jq -c '.[]'");
      }
      return Optional.empty();
    }
    return Optional.of(new JsonLines().proposal(objects, sample));
  }

  private static List<JsonNode> objects(List<FileSample.Line> lines) {
    List<String> texts =
        lines.stream().map(line -> line.text().strip()).filter(t -> t.startsWith("{")).toList();
    if (texts.isEmpty()) {
      return List.of();
    }
    ObjectReader reader =
        JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build()
            .reader();
    List<JsonNode> objects = new ArrayList<>();
    for (String text : texts) {
      try {
        objects.add(reader.readTree(text));
      } catch (JsonProcessingException | NumberFormatException e) {
        // The trial counts and shows such lines.
      }
    }
    return List.copyOf(objects);
  }

  private Proposal proposal(List<JsonNode> objects, FileSample sample) {
    objects.forEach(this::reserveKeys);
    List<Member> members = members(objects);
    if (members.isEmpty() || members.size() > MOST_COLUMNS) {
      throw sample.refusal(
          "its objects have %d different keys, and a table needs from 1 to %d columns."
              .formatted(members.size(), MOST_COLUMNS));
    }
    List<GuessedColumn> fields =
        members.stream().map(member -> field(nameOf(member), member.values(), 0)).toList();
    // Only OpenX's SerDe can fill a field from a key that is spelled otherwise.
    RowFormat rows = mappings.isEmpty() ? RowFormat.HIVE_JSON : RowFormat.OPENX_JSON;
    Proposal proposal = new Proposal("JSON lines", rows, mappings, fields);
    if (rows == RowFormat.OPENX_JSON) {
      proposal = proposal.withLayout(Setting.JSON_KEEP_CASE.key(), "true");
    }
    if (clashingKeys.isEmpty()) {
      return proposal;
    }
    return proposal.withNote(
        "Names have no case, so where an object spells a key in two ways, the last wins: "
            + Quotes.excerpt(String.join(", ", clashingKeys)));
  }

  /** A mapping holds for every field of its name, so that name must not be any other key. */
  private void reserveKeys(JsonNode node) {
    node.properties().stream()
        .map(entry -> lowerCase(entry.getKey()))
        .filter(Names::isName)
        .forEach(names::reserve);
    node.forEach(this::reserveKeys);
  }

  private String nameOf(Member member) {
    String key = lowerCase(member.key());
    if (Names.isName(key)) {
      return key;
    }
    String name = namesByKey.computeIfAbsent(key, unused -> names.add(member.key(), "key"));
    mappings.put(OpenxJsonSyntax.MAPPING + name, member.key());
    return name;
  }

  private List<Member> members(List<JsonNode> objects) {
    Map<String, Member> members = new LinkedHashMap<>();
    for (JsonNode object : objects) {
      for (Map.Entry<String, JsonNode> entry : object.properties()) {
        String key = entry.getKey();
        Member member =
            members.computeIfAbsent(lowerCase(key), unused -> new Member(key, new ArrayList<>()));
        member.values().add(entry.getValue());
        if (!key.equals(member.key()) && object.has(member.key())) {
          clashingKeys.add(key);
        }
      }
    }
    return List.copyOf(members.values());
  }

  /** Values of mixed kinds become a string, which takes any JSON. */
  private GuessedColumn field(String name, List<JsonNode> all, int depth) {
    List<JsonNode> values = all.stream().filter(value -> !value.isNull()).toList();
    if (values.isEmpty() || depth == MOST_DEPTH) {
      return new GuessedColumn(name, GuessedColumn.STRING);
    }
    if (values.stream().allMatch(JsonNode::isObject)) {
      return object(name, values, depth);
    }
    if (values.stream().allMatch(JsonNode::isArray)) {
      return new GuessedColumn(name, "array<" + nested(children(values), depth) + ">");
    }
    List<String> texts = values.stream().map(JsonNode::asText).toList();
    if (values.stream().allMatch(JsonNode::isTextual)) {
      return types.time(name, texts);
    }
    if (values.stream().allMatch(JsonNode::isNumber)
        || values.stream().allMatch(JsonNode::isBoolean)) {
      return types.field(name, texts);
    }
    return new GuessedColumn(name, GuessedColumn.STRING, "", "its values are of several kinds");
  }

  private GuessedColumn object(String name, List<JsonNode> values, int depth) {
    List<Member> members = members(values);
    long numbered = members.stream().filter(member -> member.key().matches("(?s)\\d.*")).count();
    boolean keysAreData = members.size() > MOST_STRUCT_FIELDS || numbered * 2 >= members.size();
    if (keysAreData) {
      return new GuessedColumn(name, "map<string," + nested(children(values), depth) + ">");
    }
    String struct =
        members.stream()
            .map(member -> Quotes.name(nameOf(member)) + ":" + nested(member.values(), depth))
            .collect(Collectors.joining(",", "struct<", ">"));
    return new GuessedColumn(name, struct.length() > LONGEST_TYPE ? "map<string,string>" : struct);
  }

  /**
   * Only columns bring their time patterns to the table, so a nested time that needs one is text.
   */
  private String nested(List<JsonNode> values, int depth) {
    GuessedColumn field = field("", values, depth + 1);
    return field.timeFormat().isEmpty() ? field.type() : GuessedColumn.STRING;
  }

  private static List<JsonNode> children(List<JsonNode> containers) {
    List<JsonNode> children = new ArrayList<>();
    containers.forEach(container -> container.forEach(children::add));
    return children;
  }

  private static String lowerCase(String key) {
    return key.toLowerCase(Locale.ROOT);
  }
}
