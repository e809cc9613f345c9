package dev.forager.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TemporaryFolderTest {
  @TempDir Path temporary;
  private final List<Process> owners = new ArrayList<>();

  /** Holds a folder until its input ends. A second one must not cost it the lock on the first. */
  static final class Owner {
    private Owner() {}

    public static void main(String[] arguments) throws IOException {
      try (TemporaryFolder folder = TemporaryFolder.create()) {
        TemporaryFolder.create().close();
        System.out.println(Files.writeString(folder.path().resolve("file"), "text"));
        System.in.readAllBytes();
      }
    }
  }

  @AfterEach
  void stopOwners() {
    owners.forEach(Process::destroyForcibly);
  }

  @Test
  void theNextProcessRemovesOnlyWhatAKilledOneLeft() throws IOException, InterruptedException {
    Path ofKilled = startOwner();
    Path ofLiving = startOwner();
    owners.get(0).destroyForcibly().waitFor();
    assertThat(ofKilled).exists();

    startOwner();
    assertThat(ofKilled).doesNotExist();
    assertThat(ofLiving).exists();

    for (Process owner : owners.subList(1, owners.size())) {
      owner.getOutputStream().close();
      owner.waitFor();
    }
    assertThat(temporary).isEmptyDirectory();
  }

  private Path startOwner() throws IOException {
    Process owner =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                System.getProperty("java.class.path"),
                Owner.class.getName())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    owners.add(owner);
    return Path.of(owner.inputReader(UTF_8).readLine());
  }
}
