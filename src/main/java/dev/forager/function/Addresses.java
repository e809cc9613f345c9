package dev.forager.function;

import com.google.common.net.InetAddresses;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** Reads IP addresses as logs spell them. A host name is no address, and is never looked up. */
final class Addresses {
  private Addresses() {}

  /** The address, without any spaces, brackets, port or zone around it; null if there is none. */
  static @Nullable InetAddress parse(String text) {
    String host = text.strip();
    if (host.startsWith("[") && host.contains("]")) {
      int close = host.indexOf(']');
      host = close == host.length() - 1 || isPort(host, close + 1) ? host.substring(1, close) : "";
    } else if (isPort(host, host.indexOf(':'))) {
      host = host.substring(0, host.indexOf(':'));
    }
    if (host.contains(":") && host.contains("%")) {
      // A zone names an interface of the machine that wrote the log.
      host = host.substring(0, host.indexOf('%'));
    }
    return InetAddresses.isInetAddress(host) ? InetAddresses.forString(host) : null;
  }

  /** Whether the text ends, from this place on, in a colon and digits. */
  private static boolean isPort(String text, int colon) {
    return text.startsWith(":", colon)
        && colon + 1 < text.length()
        && text.chars().skip(colon + 1L).allMatch(digit -> digit >= '0' && digit <= '9');
  }
}
