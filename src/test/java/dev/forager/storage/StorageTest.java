package dev.forager.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.forager.error.UsageException;
import dev.forager.plan.Column;
import dev.forager.plan.Settings;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StorageTest {
  private final Configuration configuration = Storage.configuration(Settings.NONE);
  private final FileSystem files = Storage.fileSystem(new Path("file:/"), configuration);
  @TempDir java.nio.file.Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"plain", "10:30.log", "a b", "日志", "100%25", "a#b?c"})
  void writesListsRenamesAndDeletesAnyNameWithNoChecksumFile(String name) throws IOException {
    write(files, path(name + "/" + name));
    assertThat(folder.resolve(name).toFile().list()).containsExactly(name);
    FileStatus listed = files.listStatus(path(name))[0];
    assertThat(listed.getPath().toString()).isEqualTo("file:" + folder + "/" + name + "/" + name);
    assertThat(files.rename(listed.getPath(), path(name + "2"))).isTrue();
    try (var in = files.open(path(name + "2"))) {
      assertThat(in.read()).isEqualTo('x');
    }
    assertThat(files.delete(path(name + "2"), false)).isTrue();
    assertThat(folder.toFile().list()).containsExactly(name);
  }

  @Test
  void removesTheChecksumOfAFileThatItReplaces() throws IOException {
    Files.writeString(folder.resolve(".a.crc"), "stale");
    Files.writeString(folder.resolve(".b.crc"), "stale");
    write(files, path("a"));
    files.rename(path("a"), path("b"));
    assertThat(folder.toFile().list()).containsExactly("b");
  }

  @Test
  void isUsedByLibrariesEvenWhenHadoopsOwnIsCached() throws IOException {
    assertThat(FileSystem.getLocal(new Configuration())).isNotInstanceOf(LocalDisk.class);
    assertThat(FileSystem.getLocal(configuration)).isInstanceOf(LocalDisk.class);
    write(path("a").getFileSystem(configuration), path("a"));
    assertThat(folder.toFile().list()).containsExactly("a");
  }

  @Test
  void followsTheProcessesUmaskAndNotHadoops() throws IOException {
    configuration.set(FsPermission.UMASK_LABEL, "777");
    write(files, path("ours/file"));
    var plainFolder = Files.createDirectory(folder.resolve("plain"));
    var plainFile = Files.createFile(plainFolder.resolve("file"));
    assertThat(Files.getPosixFilePermissions(folder.resolve("ours")))
        .isEqualTo(Files.getPosixFilePermissions(plainFolder));
    assertThat(Files.getPosixFilePermissions(folder.resolve("ours/file")))
        .isEqualTo(Files.getPosixFilePermissions(plainFile));
  }

  @Test
  void setsAndReportsTruePermissions() throws IOException {
    var shared = Files.createDirectory(folder.resolve("shared"));
    Files.setAttribute(shared, "unix:mode", 02777);
    files.setPermission(path("shared"), new FsPermission("750"));
    assertThat((Integer) Files.getAttribute(shared, "unix:mode") & 07777).isEqualTo(02750);
    FileStatus status = files.getFileStatus(path("shared"));
    assertThat(status.getPermission()).hasToString("rwxr-x---");
    assertThat(status.getOwner()).isEqualTo(Files.getOwner(shared).getName());
  }

  @Test
  void aFullDiskIsAnIoException() {
    assumeTrue(Files.isWritable(java.nio.file.Path.of("/dev/full")));
    assertThatThrownBy(() -> write(files, new Path("file:/dev/full")))
        .isInstanceOf(IOException.class);
  }

  @Test
  void aPathBelowAFileIsNotFound() throws IOException {
    write(files, path("a"));
    assertThatThrownBy(() -> files.getFileStatus(path("a/b")))
        .isInstanceOf(FileNotFoundException.class);
  }

  @Test
  void qualifiesPathsAsUsersWriteThem() {
    String here = "file:" + System.getProperty("user.dir");
    assertThat(Storage.qualify("a:b c.log", configuration)).isEqualTo(here + "/a:b c.log");
    assertThat(Storage.qualify("./x/../logs/*.gz", configuration)).isEqualTo(here + "/logs/*.gz");
    assertThat(Storage.qualify("file:///logs/", configuration)).isEqualTo("file:/logs");
    assertThat(Storage.qualify("gs://bucket/t", configuration)).isEqualTo("gs://bucket/t");
    assertThatThrownBy(() -> Storage.qualify("", configuration)).isInstanceOf(UsageException.class);
    assertThatThrownBy(() -> Storage.qualify("file://logs/a", configuration))
        .hasMessageContaining("file:///folder/file");
    configuration.set("fs.defaultFS", "hdfs://localhost:1");
    assertThat(Storage.qualifyLocal("a:b", configuration)).isEqualTo(here + "/a:b");
    assertThat(Storage.qualifyLocal("/a:b", configuration)).isEqualTo("file:/a:b");
  }

  @Test
  void globsAmongNamesWithColons() throws IOException {
    for (String name : List.of("d1/10:00.log", "d1/x.gz", "d2/11:00.log", "e/[1].log")) {
      write(files, path(name));
    }
    assertThat(glob("d*/*.log")).containsExactly("10:00.log", "11:00.log");
    assertThat(glob("{d1/x.gz,d2/1*}")).containsExactly("x.gz", "11:00.log");
    assertThat(glob("e/[1].log")).containsExactly("[1].log");
    assertThat(glob("missing/*")).isEmpty();
  }

  @Test
  void partitionNamesAreEscapedAsInHive() {
    List<Column> keys = List.of(new Column("a", "string"), new Column("b", "string"));
    List<String> values = List.of("x/y=1:%2F", "中 ..");
    assertThat(PartitionNames.name(keys, values)).isEqualTo("a=x%2Fy%3D1%3A%252F/b=中 ..");
    assertThat(PartitionNames.values(PartitionNames.name(keys, values))).isEqualTo(values);
    assertThat(PartitionNames.name(keys, List.of("")))
        .isEqualTo("a=" + PartitionNames.DEFAULT_VALUE);
    assertThat(PartitionNames.values(PartitionNames.name(keys, List.of()))).isEmpty();
  }

  private List<String> glob(String pattern) throws IOException {
    return Storage.glob(path(pattern), configuration).stream()
        .map(found -> found.getPath().getName())
        .toList();
  }

  private Path path(String name) {
    return new Path("file:" + folder + "/" + name);
  }

  private static void write(FileSystem files, Path path) throws IOException {
    try (OutputStream out = files.create(path)) {
      out.write('x');
    }
  }
}
