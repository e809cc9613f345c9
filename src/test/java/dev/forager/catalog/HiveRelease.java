package dev.forager.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.runners.Homes;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the programs in src/test/metastores on one release of Hive, in JVMs of their own. */
record HiveRelease(String version, Path folder) {
  private static final Path SOURCES = Path.of("src/test/metastores").toAbsolutePath();

  /** A running metastore, whose warehouse is in the folder. */
  record Server(Process process, String uri) implements AutoCloseable {
    @Override
    public void close() {
      process.destroyForcibly().onExit().join();
    }
  }

  /** The settings are written KEY=VALUE. */
  Server serve(String... settings) throws IOException, InterruptedException {
    Process process = start("LoopbackMetastore.java", settings);
    String port =
        process
            .inputReader(StandardCharsets.UTF_8)
            .lines()
            .filter(line -> line.startsWith("port "))
            .findFirst()
            .orElseThrow(() -> new AssertionError("The server did not start: see " + log()))
            .substring("port ".length());
    return new Server(process, "thrift://127.0.0.1:" + port);
  }

  Process start(String program, String... arguments) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Homes.clusterJava() + "/bin/java",
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "--add-opens=java.base/java.net=ALL-UNNAMED",
                "--add-opens=java.base/java.util=ALL-UNNAMED",
                "-cp",
                classPath(),
                SOURCES.resolve(program).toString()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command)
        .directory(folder.toFile())
        .redirectError(log().toFile())
        .start();
  }

  Path log() {
    return Path.of("target", "metastore-" + version + ".log");
  }

  private String classPath() throws IOException, InterruptedException {
    Path file = folder.resolve("classpath");
    Process maven =
        new ProcessBuilder(
                "mvn",
                "-B",
                "-ntp",
                "-f",
                SOURCES.resolve("pom.xml").toString(),
                "-Dhive.version=" + version,
                "-Dmdep.outputFile=" + file,
                "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath")
            .redirectErrorStream(true)
            .redirectOutput(log().toFile())
            .start();
    assertThat(maven.waitFor()).as("Maven's status; see %s", log()).isZero();
    return Files.readString(file);
  }
}
