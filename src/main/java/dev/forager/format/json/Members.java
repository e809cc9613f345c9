package dev.forager.format.json;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import com.google.common.base.CharMatcher;
import dev.forager.format.Fault;
import dev.forager.format.KeyUsage;
import dev.forager.format.row.FieldCount;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the members of an object into the declared fields, and notes which keys go unread. */
final class Members {
  /** Keys may be data, so only this many, and only short ones, are remembered. */
  private static final int MAX_KEYS = 1024;

  private static final int MAX_KEY_LENGTH = 100;

  /** The fields that a key fills and the statement reads; several only through a mapping. */
  private static final class Key {
    final int[] fields;
    final boolean declared;

    /** Null for a key that is not worth guessing. */
    @Nullable SerializedString spelling;

    /** The key that came after this one last time. */
    @Nullable Key next;

    Key(int[] fields, boolean declared) {
      this.fields = fields;
      this.declared = declared;
    }
  }

  private final List<String> names;
  private final @Nullable JsonValue[] values;
  private final Dialect dialect;
  private final FieldCount count;
  private final @Nullable Fault unknownKey;
  private final Map<String, Key> keys = new HashMap<>();
  private final Key start = new Key(new int[0], false);
  private final boolean[] present;
  private final boolean[] filled;
  private @Nullable JsonTokens replay;

  Members(
      String path,
      List<String> names,
      @Nullable JsonValue[] values,
      Dialect dialect,
      FieldCount count) {
    this.names = names;
    this.values = values;
    this.dialect = dialect;
    this.count = count;
    unknownKey =
        dialect.ignoresUnknownKeys()
            ? null
            : new Fault(
                (path.isEmpty() ? "" : "column " + path + ": ") + "a key that is not declared",
                "declare it, or set 'text.ignore.extra.fields'='true'");
    present = new boolean[values.length];
    filled = new boolean[values.length];
  }

  /** Whether a value that begins with this token has members. */
  boolean takes(JsonToken token) {
    return token == JsonToken.START_OBJECT || (token == JsonToken.START_ARRAY && dialect.openX());
  }

  @Nullable Fault read(JsonTokens tokens, JsonToken token, int row) throws IOException {
    Arrays.fill(present, false);
    Fault fault = token == JsonToken.START_OBJECT ? byKey(tokens, row) : byPosition(tokens, row);
    if (fault != null) {
      return fault;
    }
    for (int field = 0; field < values.length; field++) {
      JsonValue value = values[field];
      if (value != null && !present[field]) {
        value.setNull(row);
      } else if (value != null && !filled[field]) {
        filled[field] = !value.isNull(row);
      }
    }
    return null;
  }

  void setNull(int row) {
    for (JsonValue value : values) {
      if (value != null) {
        value.setNull(row);
      }
    }
  }

  KeyUsage.Struct usage() {
    Set<String> alwaysNull = new HashSet<>();
    Set<String> everFilled = new HashSet<>();
    for (int field = 0; field < values.length; field++) {
      if (values[field] != null) {
        (filled[field] ? everFilled : alwaysNull).add(names.get(field));
      }
    }
    Set<String> unread = new HashSet<>(keys.keySet());
    unread.removeIf(name -> key(name).declared);
    return new KeyUsage.Struct(alwaysNull, everFilled, unread);
  }

  private @Nullable Fault byKey(JsonTokens tokens, int row) throws IOException {
    for (Key key = after(start, tokens); key != null; key = after(key, tokens)) {
      JsonToken token = tokens.nextToken();
      Fault fault;
      if (key.fields.length == 1) {
        fault = field(key.fields[0], tokens, token, row);
      } else if (key.fields.length == 0) {
        tokens.skipValue();
        fault = key.declared ? null : unknownKey;
      } else {
        fault = several(key.fields, tokens, row);
      }
      if (fault != null) {
        return fault;
      }
    }
    return null;
  }

  /** Lines mostly have their keys in one order, and checking a guess is cheaper than a look-up. */
  private @Nullable Key after(Key last, JsonTokens tokens) throws IOException {
    Key guess = last.next;
    if (guess == null || guess.spelling == null) {
      tokens.nextToken();
    } else if (tokens.nextFieldName(guess.spelling)) {
      return guess;
    }
    if (tokens.currentToken() != JsonToken.FIELD_NAME) {
      return null;
    }
    Key key = key(tokens.currentName());
    last.next = key.spelling == null ? null : key;
    return key;
  }

  private @Nullable Fault byPosition(JsonTokens tokens, int row) throws IOException {
    int field = 0;
    for (; tokens.nextToken() != JsonToken.END_ARRAY; field++) {
      Fault fault = field(field, tokens, tokens.currentToken(), row);
      if (fault != null) {
        return fault;
      }
    }
    return count.check(field);
  }

  private @Nullable Fault field(int field, JsonTokens tokens, JsonToken token, int row)
      throws IOException {
    JsonValue value = field < values.length ? values[field] : null;
    if (value == null) {
      tokens.skipValue();
      return null;
    }
    present[field] = true;
    return value.read(tokens, token, row);
  }

  /** Tokens can be read only once, so a second parser goes over the value for each field. */
  private @Nullable Fault several(int[] fields, JsonTokens tokens, int row) throws IOException {
    if (replay == null) {
      replay = JsonTokens.create();
    }
    JsonTokens again = replay;
    int from = tokens.valueStart();
    tokens.skipValue();
    Fault fault = null;
    for (int i = 0; i < fields.length && fault == null; i++) {
      again.begin(tokens.line(), from, tokens.position());
      fault = field(fields[i], again, again.nextToken(), row);
    }
    return fault;
  }

  private Key key(String name) {
    Key key = keys.get(name);
    return key != null ? key : resolve(name);
  }

  private Key resolve(String name) {
    int[] fields = {};
    boolean declared = false;
    for (int field = 0; field < values.length; field++) {
      if (dialect.fills(name, names.get(field), field)) {
        declared = true;
        if (values[field] != null) {
          fields = Arrays.copyOf(fields, fields.length + 1);
          fields[fields.length - 1] = field;
        }
      }
    }
    Key key = new Key(fields, declared);
    if (keys.size() < MAX_KEYS + values.length && name.length() <= MAX_KEY_LENGTH) {
      keys.put(name, key);
      key.spelling = CharMatcher.ascii().matchesAllOf(name) ? new SerializedString(name) : null;
    }
    return key;
  }
}
