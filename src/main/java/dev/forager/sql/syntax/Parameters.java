package dev.forager.sql.syntax;

import dev.forager.error.UsageException;
import dev.forager.sql.syntax.ScriptSplitter.Piece;
import dev.forager.sql.syntax.ScriptSplitter.Pieces;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Finds a script's parameters, and what its comments say about them. */
final class Parameters {
  private static final Pattern TAG = Pattern.compile("@(param|default|pattern)\\s+(\\S+)\\s*(.*)");

  private record Tag(String kind, String parameter) {}

  private Parameters() {}

  static List<Parameter> of(Pieces script) {
    Map<Tag, String> tags = tags(script.comments());
    Map<String, Parameter> found = new LinkedHashMap<>();
    Set<String> setByScript = new HashSet<>();
    boolean substituting = true;
    for (Piece statement : script.statements()) {
      Matcher use = Variables.REFERENCE.matcher(substituting ? statement.text() : "");
      while (use.find()) {
        String name = use.group("name");
        String space = use.group("space");
        boolean isSet =
            setByScript.contains("hivevar:" + name)
                || (space == null && setByScript.contains(name));
        if ((space == null || space.equals("hivevar")) && !isSet) {
          found.putIfAbsent(
              name,
              new Parameter(
                  name,
                  Variables.positionIn(statement, use.start()),
                  tags.get(new Tag("param", name)),
                  tags.get(new Tag("default", name)),
                  tags.get(new Tag("pattern", name))));
        }
      }
      Matcher set = Commands.SET.matcher(statement.text());
      if (set.matches()) {
        setByScript.add(set.group("key").replaceFirst("^hiveconf:", ""));
        if (set.group("key").equals(Variables.SWITCH)) {
          substituting = Boolean.parseBoolean(set.group("value"));
        }
      }
    }
    return List.copyOf(found.values());
  }

  private static Map<Tag, String> tags(List<Piece> comments) {
    Map<Tag, String> tags = new HashMap<>();
    for (Piece comment : comments) {
      Matcher tag = TAG.matcher(comment.text());
      if (tag.matches()) {
        if (tag.group(1).equals("pattern")) {
          checkPattern(tag.group(3), comment);
        }
        tags.put(new Tag(tag.group(1), tag.group(2)), tag.group(3));
      }
    }
    return tags;
  }

  private static void checkPattern(String pattern, Piece comment) {
    try {
      compile(pattern);
    } catch (PatternSyntaxException e) {
      throw new UsageException(
          comment.position(), "This pattern is no regex: " + e.getDescription() + ".");
    }
  }

  static boolean allows(@Nullable String pattern, String value) {
    return pattern == null || compile(pattern).matcher(value).matches();
  }

  /** Patterns are POSIX, as templates need, and Java spells the named classes another way. */
  private static Pattern compile(String pattern) {
    return Pattern.compile(
        Pattern.compile("\\[:(\\w)(\\w+):]")
            .matcher(pattern)
            .replaceAll(name ->
                name.group().equals("[:xdigit:]")
                    ? "\\\\p{XDigit}"
                    : "\\\\p{"
                        + Character.toUpperCase(name.group(1).charAt(0))
                        + name.group(2)
                        + "}"));
  }
}
