package dev.forager.runners;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.catalog.embedded.MetastoreServer;
import dev.forager.cli.Site;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/**
 * What a cluster's user has: a Thrift metastore, site files with a password in them, and a jar. It
 * all lies under {@code target/}, so that the logs outlast a failure.
 */
final class Office implements AutoCloseable {
  static final String PASSWORD = "correct-horse-battery";
  private static final String PROBE = "src/test/java/dev/forager/runners/Probe.java";

  final Path root;
  final Path jar;
  final Site site;
  final Processes processes;
  private final MetastoreServer metastore;

  Office(String name) throws IOException {
    root = Path.of("target", "runners", name).toAbsolutePath();
    FileUtils.deleteDirectory(root.toFile());
    site = new Site(root);
    processes = new Processes(root.resolve("logs"));
    metastore = MetastoreServer.start(site.warehouse(), null, 0);
    site.file(
        "hive/hive-site.xml",
        """
        <configuration>
          <property><name>hive.metastore.uris</name><value>%s</value></property>
          <property><name>site.keystore.password</name><value>%2$s</value></property>
          <property><name>fs.s3a.secret.key</name><value>%2$s</value></property>
        </configuration>
        """
            .formatted(uri(), PASSWORD));
    jar = root.resolve("probe.jar");
    String classes = root.resolve("probe").toString();
    // Compiled again, since it runs on the cluster's JDK.
    tool(
        "javac",
        "--release=17",
        "-proc:none",
        "-cp",
        System.getProperty("java.class.path"),
        "-d",
        classes,
        PROBE);
    tool("jar", "cf", jar.toString(), "-C", classes, ".");
  }

  private static void tool(String name, String... arguments) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }

  private String uri() {
    return "thrift://127.0.0.1:" + metastore.port();
  }

  /** Makes the database that the tests work in, and the one that a shipped job names. */
  void keepTablesIn(String folder) {
    for (String name : List.of("work", "site")) {
      String create = "CREATE DATABASE %s LOCATION '%s/%1$s'".formatted(name, folder);
      Site.Result result = site.command("--metastore", uri(), "-e", create);
      assertThat(result.status()).as(result.err()).isZero();
    }
  }

  /** For the driver alone. Its zone is not the workers'. */
  Map<String, String> driverEnvironment() {
    return Map.of("HIVE_CONF_DIR", root.resolve("hive").toString(), "TZ", "Asia/Tokyo");
  }

  /** Runs a script that must succeed, in this JVM on the DirectRunner. */
  Site.Result direct(String script, String... options) {
    List<String> arguments =
        new ArrayList<>(List.of("--metastore", uri(), "--database=work", "-e", script));
    arguments.addAll(List.of(options));
    Site.Result result = site.command(arguments.toArray(String[]::new));
    assertThat(result.status()).as(result.err()).isZero();
    return result;
  }

  static void assertNoPasswordIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      assertThat(
              files.filter(file -> Files.isRegularFile(file) && !file.toString().endsWith(".jar")))
          .isNotEmpty()
          .noneMatch(file -> read(file).contains(PASSWORD));
    }
  }

  private static String read(Path file) {
    try {
      return Files.readString(file, StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  @Override
  public void close() {
    processes.close();
    metastore.close();
  }
}
