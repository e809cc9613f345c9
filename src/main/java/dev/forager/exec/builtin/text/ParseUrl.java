package dev.forager.exec.builtin.text;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.forager.bytes.ByteSearch;
import dev.forager.exec.call.KernelCall;
import dev.forager.exec.call.TextFunction;
import dev.forager.exec.call.TypeKind;
import dev.forager.exec.kernel.Cells;
import dev.forager.vector.Vectors;
import java.util.Arrays;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * {@code parse_url} for a constant part. It takes HTTP and HTTPS addresses with a plain host, and
 * texts that cannot be addresses, for which {@code java.net.URL} would throw a costly exception.
 */
public final class ParseUrl implements TextFunction {
  private static final byte[] HTTP = "http://".getBytes(US_ASCII);
  private static final byte[] HTTPS = "https://".getBytes(US_ASCII);
  private static final int MAX_PORT_DIGITS = 5;

  private enum Part {
    PROTOCOL,
    HOST,
    AUTHORITY,
    PATH,
    QUERY,
    FILE,
    REF
  }

  private final Part part;

  /** The name of a query's parameter and an equals sign, or empty for the whole query. */
  private final byte[] parameter;

  private ParseUrl(Part part, String parameter) {
    this.part = part;
    this.parameter = parameter.getBytes(US_ASCII);
  }

  public static @Nullable TextFunction of(KernelCall call) {
    String name = call.text(1);
    Optional<Part> part =
        Arrays.stream(Part.values()).filter(each -> each.name().equals(name)).findAny();
    if (part.isEmpty() || call.kind(0) != TypeKind.STRING) {
      return null;
    }
    if (call.size() == 2) {
      return new ParseUrl(part.get(), "");
    }
    // Hive takes the key as a regex.
    String key = call.text(2);
    return part.get() == Part.QUERY && key != null && key.matches("[\\w-]+")
        ? new ParseUrl(Part.QUERY, key + "=")
        : null;
  }

  @Override
  public boolean applyTo(byte[] bytes, int start, int end, ColumnVector out, int row) {
    byte[] scheme = ByteSearch.startsWith(bytes, start, end, HTTP) ? HTTP : HTTPS;
    if (!ByteSearch.startsWith(bytes, start, end, scheme)) {
      return hasNoScheme(bytes, start, end) && setPart(out, row, bytes, -1, -1);
    }
    int host = start + scheme.length;
    int hostEnd = host;
    while (hostEnd < end && isHostCharacter(bytes[hostEnd])) {
      hostEnd++;
    }
    int path = afterPort(bytes, hostEnd, end);
    boolean plain = path == end || bytes[path] == '/' || bytes[path] == '?' || bytes[path] == '#';
    if (hostEnd == host || !plain || (bytes[end - 1] & 0xff) <= ' ') {
      return false;
    }
    return switch (part) {
      case PROTOCOL -> setPart(out, row, bytes, start, host - "://".length());
      case HOST -> setPart(out, row, bytes, host, hostEnd);
      case AUTHORITY -> setPart(out, row, bytes, host, path);
      default -> setLaterPart(bytes, path, end, out, row);
    };
  }

  private boolean setLaterPart(byte[] bytes, int path, int end, ColumnVector out, int row) {
    int hash = find(bytes, path, end, '#');
    int question = find(bytes, path, hash, '?');
    return switch (part) {
      case PATH -> setPart(out, row, bytes, path, question);
      case FILE -> setPart(out, row, bytes, path, hash);
      case REF -> setPart(out, row, bytes, hash == end ? -1 : hash + 1, end);
      default -> setQuery(bytes, question + 1, hash, out, row);
    };
  }

  private boolean setQuery(byte[] bytes, int start, int end, ColumnVector out, int row) {
    if (parameter.length == 0) {
      return setPart(out, row, bytes, start > end ? -1 : start, end);
    }
    for (int from = start; from < end; ) {
      int to = find(bytes, from, end, '&');
      if (ByteSearch.startsWith(bytes, from, to, parameter)) {
        return setPart(out, row, bytes, from + parameter.length, to);
      }
      from = to + 1;
    }
    return setPart(out, row, bytes, -1, -1);
  }

  /** A start of -1 means that the address has no such part. */
  private static boolean setPart(ColumnVector out, int row, byte[] bytes, int start, int end) {
    if (start < 0) {
      Vectors.setNull(out, row);
    } else {
      Cells.setSlice(out, row, bytes, start, end);
    }
    return true;
  }

  private static boolean hasNoScheme(byte[] bytes, int start, int end) {
    int stop = ByteSearch.indexOf(bytes, start, end, (byte) ':', (byte) '/');
    return stop < 0 || bytes[stop] == '/' || bytes[start] == '"';
  }

  private static int afterPort(byte[] bytes, int hostEnd, int end) {
    if (hostEnd == end || bytes[hostEnd] != ':') {
      return hostEnd;
    }
    int at = hostEnd + 1;
    while (at < end && at - hostEnd <= MAX_PORT_DIGITS && bytes[at] >= '0' && bytes[at] <= '9') {
      at++;
    }
    return at;
  }

  private static boolean isHostCharacter(byte c) {
    return (c >= 'a' && c <= 'z')
        || (c >= 'A' && c <= 'Z')
        || (c >= '0' && c <= '9')
        || c == '.'
        || c == '-'
        || c == '_';
  }

  private static int find(byte[] bytes, int start, int end, char wanted) {
    int at = ByteSearch.indexOf(bytes, start, end, (byte) wanted);
    return at < 0 ? end : at;
  }
}
