package dev.forager.exec.kernel;

import static java.util.Objects.requireNonNull;

import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.regex.PatternSyntaxException;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** A function threw. The message gives its name and its own words, without Hive's wrappers. */
public final class FunctionFailure extends ForagerException {
  private static final long serialVersionUID = 1L;
  private static final int MAX_REASON_CHARS = 400;

  /** Carries what a function threw through code that declares no checked exception. */
  public static final class Thrown extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Thrown(Exception cause) {
      super(cause);
    }
  }

  public FunctionFailure(String function, Throwable cause) {
    super("Cannot compute " + function + ": " + reason(cause), cause);
  }

  /** One printable line that says what went wrong. */
  public static String reason(Throwable failure) {
    Throwable own = failure;
    for (Throwable link : ExceptionUtils.getThrowableList(failure)) {
      Throwable cause = link.getCause();
      if (cause != null && (link instanceof InvocationTargetException || onlyWraps(link, cause))) {
        own = cause;
      }
    }
    String reason = describe(own);
    String root = describe(requireNonNull(ExceptionUtils.getRootCause(own)));
    return Printable.of(
        StringUtils.abbreviate(
            reason.contains(root) ? reason : reason + " (" + root + ")", MAX_REASON_CHARS));
  }

  private static boolean onlyWraps(Throwable link, Throwable cause) {
    return link.getMessage() == null || cause.toString().equals(link.getMessage());
  }

  private static String describe(Throwable failure) {
    if (failure instanceof PatternSyntaxException syntax) {
      return "the regex " + syntax.getPattern() + " is wrong: " + syntax.getDescription();
    }
    String message = failure.getMessage();
    return message == null || failure instanceof Error || failure instanceof IOException
        ? failure.toString()
        : StringUtils.normalizeSpace(message);
  }
}
