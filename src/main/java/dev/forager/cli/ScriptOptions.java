package dev.forager.cli;

import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.plan.Settings;
import dev.forager.sql.syntax.Script;
import dev.forager.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.commons.io.FilenameUtils;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name a script. */
final class ScriptOptions {
  @Option(
      names = {"-f", "--script"},
      paramLabel = "FILE",
      order = 1,
      description =
          "The script: a path, a URI, or a shipped job such as access-log. Default: stdin.")
  @Nullable String file;

  @Option(names = "-e", paramLabel = "SQL", order = 2, description = "The script's text.")
  @Nullable String text;

  boolean isGiven() {
    return file != null || text != null;
  }

  /** A word for the script; that of a {@code job.hql} is its folder's. */
  String name() {
    if (file == null) {
      return "forager";
    }
    String base = FilenameUtils.getBaseName(file);
    String folder = FilenameUtils.getName(FilenameUtils.getFullPathNoEndSeparator(file));
    return base.equals("job") && !folder.isEmpty() ? folder : base;
  }

  Script read(InputStream stdin, Settings site) {
    if (text != null) {
      if (file != null) {
        throw new UsageException("Give either -f or -e, not both.");
      }
      return Script.of(text);
    }
    String shown = file == null ? "from standard input" : Printable.of(file);
    try (InputStream in = file == null || file.equals("-") ? stdin : open(file, site)) {
      byte[] bytes = in.readNBytes(Script.MAX_LENGTH + 1);
      if (bytes.length > Script.MAX_LENGTH) {
        throw new UsageException("The script " + shown + " is over 4 MiB. Is it a data file?");
      }
      return Script.of(
          StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (CharacterCodingException e) {
      throw new UsageException("The script " + shown + " is not UTF-8. Save it as UTF-8.");
    } catch (NoSuchFileException e) {
      throw new UsageException("There is no script " + shown + ".");
    } catch (IOException e) {
      throw new UsageException("Cannot read the script " + shown + ": " + e);
    }
  }

  private static InputStream open(String file, Settings site) throws IOException {
    if (file.matches("[a-z][a-z0-9+.-]*:/.*")) {
      Configuration configuration = Storage.configuration(site);
      org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(file);
      return Storage.fileSystem(path, configuration).open(path);
    }
    InputStream shipped =
        file.matches("[a-z-]+") && !Files.isRegularFile(Path.of(file))
            ? ScriptOptions.class.getResourceAsStream("/dev/forager/schemas/" + file + "/job.hql")
            : null;
    return shipped == null ? Files.newInputStream(Path.of(file)) : shipped;
  }
}
