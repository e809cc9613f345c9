package dev.forager.cli.shell;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jline.reader.impl.history.DefaultHistory;

/** A history that only its owner can read, and that leaves out statements with secrets. */
final class PrivateHistory extends DefaultHistory {
  static final String VARIABLE = "FORAGER_HISTORY";

  /** A value for a name that sounds secret, a password in a URL, or the key of a cipher. */
  private static final Pattern SECRET =
      Pattern.compile(
          "(?i)(passw|passphrase|pwd|secret|token|credential|jaas|salt|signature|[._-]sas\\b"
              + "|(access|account|api|private|encryption)[._-]?key)"
              + "[\\w.-]{0,200}+['\"`]?\\s*+="
              + "|://[^\\s/:@]*+:[^\\s/@]++@"
              + "|aes_(en|de)crypt");

  /** The file that the environment asks for, if any. */
  static Optional<Path> file(Map<String, String> environment) {
    String chosen = environment.getOrDefault(VARIABLE, "");
    if (!chosen.isEmpty()) {
      return chosen.equals("off") ? Optional.empty() : Optional.of(Path.of(chosen));
    }
    String state = environment.getOrDefault("XDG_STATE_HOME", "");
    String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
    return Optional.of(
        (state.isEmpty() ? Path.of(home, ".local", "state") : Path.of(state))
            .resolve("forager/history"));
  }

  /** Makes the file, or takes the rights of others from one that exists. */
  static void prepare(Path file) throws IOException {
    Set<PosixFilePermission> owner = PosixFilePermissions.fromString("rw-------");
    Path folder = file.toAbsolutePath().resolveSibling("");
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    try {
      Files.createFile(file, PosixFilePermissions.asFileAttribute(owner));
    } catch (FileAlreadyExistsException e) {
      if (!Files.isRegularFile(file)) {
        throw new IOException("it is not a plain file", e);
      }
      Files.setPosixFilePermissions(file, owner);
    }
  }

  @Override
  public void add(Instant time, String line) {
    if (!SECRET.matcher(line).find()) {
      super.add(time, line);
    }
  }
}
