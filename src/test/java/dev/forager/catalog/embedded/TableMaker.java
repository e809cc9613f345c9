package dev.forager.catalog.embedded;

import static dev.forager.catalog.CatalogContract.named;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.SampleTables;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Another process, which creates tables in the folder's warehouse without a pause. */
final class TableMaker implements AutoCloseable {
  private final Process process;
  private final BufferedReader stored;

  /** Prints the name of each table once it is stored. */
  public static void main(String[] arguments) {
    Catalog catalog = EmbeddedMetastoreTest.open(Path.of("warehouse"));
    for (int i = 0; !System.out.checkError(); i++) {
      catalog.createTable(SampleTables.owned(named(arguments[0] + i)));
      System.out.println(arguments[0] + i);
    }
  }

  TableMaker(Path folder, String prefix) throws IOException {
    process = start(folder, TableMaker.class, prefix);
    stored = process.inputReader(StandardCharsets.UTF_8);
  }

  static Process start(Path folder, Class<?> main, String argument) throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "--add-opens=java.base/java.net=ALL-UNNAMED",
            "-cp",
            System.getProperty("java.class.path"),
            main.getName(),
            argument)
        .directory(folder.toFile())
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start();
  }

  /** Skips the names that have piled up, and waits for one more. It returns them all. */
  List<String> awaitProgress() throws IOException {
    List<String> names = new ArrayList<>();
    while (stored.ready()) {
      names.add(stored.readLine());
    }
    String next = stored.readLine();
    if (next == null) {
      throw new IOException("The process has failed");
    }
    names.add(next);
    return names;
  }

  /** Sends SIGKILL, and gives the names that were not read yet. */
  List<String> kill() {
    process.toHandle().destroyForcibly();
    return stored.lines().toList();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
