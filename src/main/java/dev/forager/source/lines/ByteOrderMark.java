package dev.forager.source.lines;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** The marks that begin Unicode files. UTF-32LE's begins as UTF-16LE's does, so it comes first. */
enum ByteOrderMark {
  UTF_32LE("fffe0000"),
  UTF_32BE("0000feff"),
  UTF_16LE("fffe"),
  UTF_16BE("feff"),
  UTF_8("efbbbf");

  private final String hex;

  ByteOrderMark(String hex) {
    this.hex = hex;
  }

  static @Nullable ByteOrderMark of(String signature) {
    for (ByteOrderMark mark : values()) {
      if (signature.startsWith(mark.hex)) {
        return mark;
      }
    }
    return null;
  }

  int length() {
    return hex.length() / 2;
  }

  Charset charset() {
    return Charset.forName(name().replace('_', '-'));
  }
}
