package dev.forager.exec.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.bytes.Buffer;
import dev.forager.bytes.ByteSearch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A reversible rewriting that keeps a value's own delimiters and line ends out of a script's way.
 */
final class Substitutions {
  private static final String ESCAPE = "\uFDD3";

  private final byte[][] originals;
  private final byte[][] standIns;

  /** Whether some original or stand-in begins with each byte. */
  private final boolean[] begins = new boolean[256];

  /** The texts are originals and their stand-ins in turn. */
  private Substitutions(List<String> pairs) {
    originals = everyOther(pairs, 0);
    standIns = everyOther(pairs, 1);
    pairs.forEach(text -> begins[text.getBytes(UTF_8)[0] & 0xff] = true);
  }

  /**
   * Unicode's noncharacters, which are meant for such private use, stand in. Unlike escapes with
   * backslashes, they leave every other value exactly as Hive sends it.
   */
  static Substitutions noncharacters(Optional<String> delimiter) {
    List<String> pairs = new ArrayList<>(List.of("\n", "\uFDD1", "\r", "\uFDD2"));
    delimiter.ifPresent(text -> pairs.addAll(List.of(text, "\uFDD0")));
    for (String reserved : List.of("\uFDD0", "\uFDD1", "\uFDD2", ESCAPE)) {
      pairs.addAll(List.of(reserved, ESCAPE + reserved));
    }
    return new Substitutions(pairs);
  }

  /** Hive's format under {@code hive.transform.escape.input}. */
  static Substitutions backslashes() {
    return new Substitutions(List.of("\\", "\\\\", "\t", "\\t", "\n", "\\n", "\r", "\\r"));
  }

  void encode(byte[] bytes, int start, int end, Buffer out) {
    out.writeRange(bytes, rewrite(bytes, start, end, originals, standIns, out), end);
  }

  /** Appends the original of the text and returns true, unless it holds no stand-in. */
  boolean decode(byte[] bytes, int start, int end, Buffer out) {
    int copied = rewrite(bytes, start, end, standIns, originals, out);
    if (copied > start) {
      out.writeRange(bytes, copied, end);
    }
    return copied > start;
  }

  /** Appends the text up to the end of its last replacement, and returns where that is. */
  private int rewrite(byte[] bytes, int start, int end, byte[][] from, byte[][] to, Buffer out) {
    int copied = start;
    for (int at = start; at < end; at = Math.max(at + 1, copied)) {
      if (!begins[bytes[at] & 0xff]) {
        continue;
      }
      for (int i = 0; i < from.length; i++) {
        if (ByteSearch.startsWith(bytes, at, end, from[i])) {
          out.writeRange(bytes, copied, at);
          out.write(to[i]);
          copied = at + from[i].length;
          break;
        }
      }
    }
    return copied;
  }

  private static byte[][] everyOther(List<String> texts, int first) {
    return IntStream.range(0, texts.size() / 2)
        .mapToObj(i -> texts.get(2 * i + first).getBytes(UTF_8))
        .toArray(byte[][]::new);
  }
}
