package dev.forager.catalog;

import dev.forager.error.UsageException;
import dev.forager.plan.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** A cluster's settings, from the folders that HADOOP_CONF_DIR and HIVE_CONF_DIR name. */
public final class SiteFiles {
  /** Settings of Hive's servers. No client needs them, and they hold the database's password. */
  private static final Pattern SERVER_ONLY =
      Pattern.compile(
          "javax\\.jdo\\.|datanucleus\\.|hive\\.server2\\."
              + "|(hive\\.)?metastore\\.(dbaccess|keystore|authentication)\\.");

  private static final Pattern XML_LINE = Pattern.compile("\\[row,col[^]]*]: \\[(\\d+)");

  private SiteFiles() {}

  public static Settings read() {
    return read(System.getenv());
  }

  /** Reads the folders that the given environment variables name. Hive's values win. */
  public static Settings read(Map<String, String> environment) {
    List<Path> files = new ArrayList<>();
    files.addAll(
        files(environment, "HADOOP_CONF_DIR", "core-site.xml", "hdfs-site.xml", "mapred-site.xml"));
    files.addAll(files(environment, "HIVE_CONF_DIR", "hive-site.xml"));
    Map<String, String> values = new HashMap<>();
    for (Path file : files) {
      readInto(values, file);
    }
    values.keySet().removeIf(key -> SERVER_ONLY.matcher(key).lookingAt());
    return new Settings(values);
  }

  private static List<Path> files(
      Map<String, String> environment, String variable, String... names) {
    String folder = environment.getOrDefault(variable, "");
    if (folder.isEmpty()) {
      return List.of();
    }
    // Going on without the cluster's settings would load into the wrong place.
    if (!Files.isDirectory(Path.of(folder))) {
      throw new UsageException(
          "Cannot read %s: %s is not a folder. Correct the variable or unset it."
              .formatted(variable, folder));
    }
    return Stream.of(names).map(name -> Path.of(folder, name)).filter(Files::exists).toList();
  }

  private static void readInto(Map<String, String> values, Path file) {
    if (!Files.isReadable(file)) {
      throw new UsageException("Cannot read " + file + ": permission denied.");
    }
    try {
      Configuration parsed = new Configuration(false);
      parsed.addResource(new org.apache.hadoop.fs.Path(file.toUri()));
      parsed.forEach(entry -> values.put(entry.getKey(), entry.getValue()));
    } catch (RuntimeException e) {
      // The parser's message quotes the text at the fault, which may be part of a password.
      Matcher line = XML_LINE.matcher(String.valueOf(e.getMessage()));
      throw new UsageException(
          "Cannot read %s: it is not well-formed XML%s."
              .formatted(file, line.find() ? " at line " + line.group(1) : ""));
    }
  }
}
