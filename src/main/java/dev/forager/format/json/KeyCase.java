package dev.forager.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.bytes.ByteSearch;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** OpenX's SerDe puts every key into lower case as it parses, also those that are data. */
public final class KeyCase {

  private KeyCase() {}

  /** The key in lower case, or null if that is the same, or if it is not UTF-8. */
  public static byte @Nullable [] lowered(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end && bytes[at] >= 0 && (bytes[at] < 'A' || bytes[at] > 'Z')) {
      at++;
    }
    if (at == end || !ByteSearch.isUtf8(bytes, at, end)) {
      return null;
    }
    String key = new String(bytes, start, end - start, UTF_8);
    String lower = key.toLowerCase(Locale.ROOT);
    return lower.equals(key) ? null : lower.getBytes(UTF_8);
  }
}
