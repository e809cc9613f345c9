package dev.forager.exec.udf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Refuses a user's function that would open an added file by its bare name, as it can in a Hive
 * task. Here it would find nothing or another file, and many such functions log that and give NULL.
 * The evidence is in the constants of its class file: the name, and a class that opens files.
 */
final class RelativeNames {
  private static final List<String> OPENERS =
      List.of(
          "java/io/File",
          "java/io/FileInputStream",
          "java/io/FileReader",
          "java/io/RandomAccessFile",
          "java/nio/file/Files");

  private RelativeNames() {}

  static void check(String function, Class<?> type, List<String> addedFiles) {
    if (addedFiles.isEmpty()) {
      return;
    }
    String code = classFile(type);
    if (code.contains("getResource")
        || OPENERS.stream().noneMatch(opener -> hasConstant(code, opener))) {
      return;
    }
    for (String file : addedFiles) {
      Path added = Path.of(file);
      String name = added.getFileName().toString();
      if (Stream.of(name, "./" + name).anyMatch(text -> hasConstant(code, text))
          && !isInWorkingFolder(added)) {
        throw new UsageException(
            ("Cannot load the function %s: it opens %s in the working folder, where ADD FILE does not"
                    + " put it. Run Forager in the folder that holds the file, or pass the name to the"
                    + " function as an argument.")
                .formatted(function, Printable.of(name)));
      }
    }
  }

  /** One character for each byte; empty if the class has no file that can be read. */
  private static String classFile(Class<?> type) {
    try (InputStream in =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      return in == null ? "" : new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException unreadable) {
      return "";
    }
  }

  /** A class file holds a text as the byte 1 and then what {@code writeUTF} writes. */
  private static boolean hasConstant(String code, String text) {
    ByteArrayDataOutput constant = ByteStreams.newDataOutput();
    constant.writeByte(1);
    constant.writeUTF(text);
    return code.contains(new String(constant.toByteArray(), ISO_8859_1));
  }

  /** A task has a copy of the added file, so it is the content that counts. */
  private static boolean isInWorkingFolder(Path added) {
    Path here = added.getFileName();
    try {
      return Files.isDirectory(added) ? Files.isDirectory(here) : Files.mismatch(here, added) < 0;
    } catch (IOException missing) {
      return false;
    }
  }
}
