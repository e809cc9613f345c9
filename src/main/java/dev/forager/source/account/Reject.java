package dev.forager.source.account;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A rejected line, for showing. Its texts are cut short and safe to print.
 *
 * @param line its number in the file, as an editor counts
 * @param explanation more on what is wrong with this one line
 */
public record Reject(
    String file,
    long line,
    long byteOffset,
    String reason,
    String text,
    @Nullable String explanation)
    implements Serializable {
  /** {@code file:line}. */
  public String place() {
    return file + ":" + line;
  }

  public Reject after(long lines) {
    return new Reject(file, lines + line, byteOffset, reason, text, explanation);
  }
}
