package dev.forager.format;

import dev.forager.error.Printable;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Which declared fields never held a value, and which keys no field declares. Together they show a
 * misspelled name. Fields and keys are grouped by the path of their struct, such as {@code logs},
 * and the row itself has the empty path.
 */
public record KeyUsage(Map<String, Struct> structs) implements Serializable {
  public static final KeyUsage NONE = new KeyUsage(Map.of());

  /** The most unread keys kept for one struct: keys may be data, such as user ids. */
  public static final int MAX_UNREAD_KEYS = 64;

  private static final int KEYS_SHOWN = 5;

  /** What was seen in all the objects that one struct was read from. */
  public record Struct(Set<String> alwaysNull, Set<String> filled, Set<String> unreadKeys)
      implements Serializable {
    public Struct {
      alwaysNull = Set.copyOf(alwaysNull);
      filled = Set.copyOf(filled);
      unreadKeys = Set.copyOf(unreadKeys.stream().sorted().limit(MAX_UNREAD_KEYS).toList());
    }

    private Struct merge(Struct other) {
      Set<String> everFilled = union(filled, other.filled);
      Set<String> neverFilled = union(alwaysNull, other.alwaysNull);
      neverFilled.removeAll(everFilled);
      return new Struct(neverFilled, everFilled, union(unreadKeys, other.unreadKeys));
    }

    private static Set<String> union(Set<String> one, Set<String> other) {
      Set<String> both = new HashSet<>(one);
      both.addAll(other);
      return both;
    }
  }

  public KeyUsage {
    structs = Map.copyOf(structs);
  }

  /** What this and another parser of the same source saw together. */
  public KeyUsage merge(KeyUsage other) {
    Map<String, Struct> merged = new HashMap<>(structs);
    other.structs.forEach((path, struct) -> merged.merge(path, struct, Struct::merge));
    return new KeyUsage(merged);
  }

  /** Printable sentences on the fields that were always NULL while keys beside them went unread. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    new TreeMap<>(structs).forEach((path, struct) -> addNotes(path, struct, notes));
    return notes;
  }

  private static void addNotes(String path, Struct struct, List<String> notes) {
    String prefix = path.isEmpty() ? "" : path + ".";
    Set<String> otherKeys = new TreeSet<>(struct.unreadKeys());
    List<String> otherFields = new ArrayList<>();
    for (String field : new TreeSet<>(struct.alwaysNull())) {
      List<String> alike =
          otherKeys.stream().filter(key -> letters(key).equals(letters(field))).toList();
      if (alike.isEmpty()) {
        otherFields.add(prefix + field);
      } else {
        notes.add(note(List.of(prefix + field), alike));
        alike.forEach(otherKeys::remove);
      }
    }
    if (!otherFields.isEmpty() && !otherKeys.isEmpty()) {
      notes.add(note(otherFields, List.copyOf(otherKeys)));
    }
  }

  private static String letters(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[\\p{Punct}\\s]", "");
  }

  private static String note(List<String> fields, List<String> keys) {
    return Printable.of(
        listed(fields)
            + (fields.size() == 1 ? " was" : " were")
            + " always NULL while the "
            + (keys.size() == 1 ? "key " : "keys ")
            + listed(keys)
            + " went unread.");
  }

  private static String listed(List<String> names) {
    String shown = names.stream().limit(KEYS_SHOWN).collect(Collectors.joining(", "));
    return names.size() > KEYS_SHOWN ? shown + " and more" : shown;
  }
}
