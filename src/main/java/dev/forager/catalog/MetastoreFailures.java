package dev.forager.catalog;

import com.google.common.base.Throwables;
import dev.forager.error.ForagerException;
import java.util.Objects;
import java.util.regex.Pattern;

/** Turns what a metastore throws, often a whole stack trace as text, into a short message. */
public final class MetastoreFailures {
  private static final Pattern CLASS_NAME = Pattern.compile("(\\w+\\.)+\\w+(Exception|Error): ");
  private static final Pattern PASSWORD = Pattern.compile("(?i)(password|pwd)=[^\\s;&,]*");

  private MetastoreFailures() {}

  public static ForagerException cannot(String action, Throwable failure) {
    return new ForagerException("Cannot " + action + ": " + reason(failure) + ".", failure);
  }

  public static String reason(Throwable failure) {
    Throwable root = Throwables.getRootCause(failure);
    String text = Objects.requireNonNullElse(root.getMessage(), "");
    String line =
        text.lines()
            .filter(each -> each.startsWith("Caused by: ") || each.startsWith("Root cause: "))
            .reduce((outer, inner) -> inner)
            .map(each -> each.substring(each.indexOf(": ") + 2))
            .or(() -> text.lines().findFirst())
            .orElse(root.getClass().getSimpleName());
    line = CLASS_NAME.matcher(line.replaceFirst(".*Most recent failure: ", "")).replaceAll("");
    // A server that cannot reach its database quotes the JDBC URL.
    return PASSWORD.matcher(line).replaceAll("$1=***").strip().replaceFirst("\\.$", "");
  }
}
