package dev.forager.source.reader;

import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.source.file.InputFile;
import java.util.concurrent.Callable;

/** A call into a library's or a user's reader, which may fail in any way on a bad file. */
@FunctionalInterface
interface LibraryCall<T> extends Callable<T> {
  int LONGEST_MESSAGE = 300;

  /**
   * Makes the call, and turns a failure into an error that names the file.
   *
   * @param how such as {@code as ORC}
   */
  static <T> T run(InputFile file, String how, LibraryCall<T> call) {
    try {
      return call.call();
    } catch (ForagerException e) {
      throw e;
    } catch (Exception | LinkageError e) {
      throw failure(file, how, e);
    }
  }

  static ForagerException failure(InputFile file, String how, Throwable cause) {
    String message = cause.toString();
    return new ForagerException(
        String.format(
            "Cannot read %s %s: %s%nCheck that the file is whole and fits the table's format.",
            file.shown(),
            how,
            Printable.of(message.substring(0, Math.min(message.length(), LONGEST_MESSAGE)))),
        cause);
  }
}
