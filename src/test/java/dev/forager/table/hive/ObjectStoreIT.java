package dev.forager.table.hive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.plan.Settings;
import dev.forager.table.hive.Interruptions.Fault;
import dev.forager.table.hive.replay.MigrationTest;
import dev.forager.table.hive.replay.OvertakingTest;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Runs the code for {@code gs://} against a stand-in on the local disk. It shows that the code
 * works if the store behaves as the stand-in does, and nothing about Google's connector or service.
 */
class ObjectStoreIT {
  /** An object appears when its stream is closed, and only then is its name checked to be free. */
  public static final class Bucket extends RawLocalFileSystem {
    @Override
    public URI getUri() {
      return URI.create("gs://bucket");
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      File file = pathToFile(path);
      if (!file.exists()) {
        throw new FileNotFoundException(path.toString());
      }
      return new FileStatus(
          file.length(), file.isDirectory(), 1, 1 << 20, file.lastModified(), path);
    }

    @Override
    public FSDataOutputStream create(
        Path path,
        FsPermission permission,
        boolean overwrite,
        int buffer,
        short replication,
        long block,
        Progressable progress)
        throws IOException {
      java.nio.file.Path file = pathToFile(path).toPath();
      return new FSDataOutputStream(
          new ByteArrayOutputStream() {
            @Override
            public void close() throws IOException {
              Files.createDirectories(file.getParent());
              Files.write(
                  file,
                  toByteArray(),
                  overwrite ? StandardOpenOption.CREATE : StandardOpenOption.CREATE_NEW,
                  StandardOpenOption.TRUNCATE_EXISTING);
            }
          },
          null);
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
      return !exists(to) && pathToFile(from).renameTo(pathToFile(to));
    }

    @Override
    public void setPermission(Path path, FsPermission permission) {
      // Objects have none.
    }
  }

  private static TestWarehouse inBucket(java.nio.file.Path folder) {
    return new TestWarehouse(
        folder,
        new Path("gs://bucket" + folder),
        Settings.NONE.with("fs.gs.impl", Bucket.class.getName()));
  }

  @Nested
  class Killed extends WarehouseTest {
    @Override
    TestWarehouse open(java.nio.file.Path folder) {
      return inBucket(folder);
    }

    @ParameterizedTest
    @EnumSource(names = {"OVERWRITE", "LOAD_DATA"})
    void afterEveryChange(Scenario scenario) {
      assertThat(
              Interruptions.atEachCall(
                  warehouse, scenario, Fault.KILL_AFTER, DiskCalls.Call::changesSomething))
          .hasSize(2);
    }
  }

  @Nested
  class Migrated extends MigrationTest {
    @Override
    TestWarehouse open(java.nio.file.Path folder) {
      return inBucket(folder);
    }
  }

  @Nested
  class Abandoned extends AbandonTest {
    @Override
    TestWarehouse open(java.nio.file.Path folder) {
      return inBucket(folder);
    }
  }

  @Nested
  class Overtaken extends OvertakingTest {
    @Override
    TestWarehouse open(java.nio.file.Path folder) {
      return inBucket(folder);
    }
  }
}
