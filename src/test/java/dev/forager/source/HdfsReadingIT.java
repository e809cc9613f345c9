package dev.forager.source;

import static dev.forager.source.Scans.CONFIGURATION;
import static dev.forager.source.Scans.gzip;
import static dev.forager.source.Scans.plan;
import static dev.forager.source.Scans.run;
import static dev.forager.source.Scans.scan;
import static dev.forager.source.Scans.scanInPieces;
import static dev.forager.source.Scans.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.source.file.Lister;
import dev.forager.source.incremental.Follower;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reading from a real name node and data node, which listen on 127.0.0.1 only. */
class HdfsReadingIT {
  private static final Lister LISTER = new Lister(CONFIGURATION);
  private static final int BLOCK_BYTES = 1024;

  private static MiniDFSCluster cluster;
  private static FileSystem files;

  private final Follower follower = new Follower(null);

  @BeforeAll
  static void start(@TempDir java.nio.file.Path folder) throws IOException {
    Configuration configuration = new Configuration();
    configuration.setInt("dfs.blocksize", BLOCK_BYTES);
    configuration.setInt("dfs.namenode.fs-limits.min-block-size", BLOCK_BYTES);
    cluster = new MiniDFSCluster.Builder(configuration, folder.toFile()).numDataNodes(1).build();
    cluster.waitActive();
    files = cluster.getFileSystem();
  }

  @AfterAll
  static void stop() {
    cluster.shutdown();
  }

  @Test
  void filesAreListedSplitAndDecompressed() throws IOException {
    List<String> numbers = IntStream.range(0, 3000).mapToObj(String::valueOf).toList();
    put("/all/a", String.join("\r\n", numbers.subList(0, 2999)).getBytes(UTF_8));
    put("/all/sub/b.gz", gzip("2999\n".getBytes(UTF_8)));
    put("/all/_hidden/c", new byte[1]);
    put("/all/d._COPYING_", new byte[1]);
    Source source = text(uri("/all"), "n int");
    assertThat(scanInPieces(source, Settings.NONE, 1500).rows()).isEqualTo(numbers);
    assertThat(plan(source, Settings.NONE, 1).unfinished())
        .containsExactly(uri("/all/d._COPYING_"));
    assertThat(LISTER.match(uri("/all/*/*.gz")).files()).hasSize(1);
    assertThatThrownBy(() -> scan(text(uri("/none"), "n int"))).hasMessageContaining("/none");
  }

  @Test
  void anIncrementalLoadFollowsARename() throws IOException {
    put("/rotated/a.log", "1\n".getBytes(UTF_8));
    assertThat(load("/rotated")).containsExactly("1");
    try (OutputStream out = files.append(new Path("/rotated/a.log"))) {
      out.write("2\n".getBytes(UTF_8));
    }
    assertThat(files.rename(new Path("/rotated/a.log"), new Path("/rotated/a.log.1"))).isTrue();
    put("/rotated/a.log", "3\n".getBytes(UTF_8));
    assertThat(load("/rotated")).containsExactly("3", "2");
  }

  /** The listed length of an open file stops short, wherever that falls in a line. */
  @Test
  void aFileThatIsOpenForWritingGivesOnlyWholeLines() throws IOException {
    List<String> loaded = new ArrayList<>();
    try (FSDataOutputStream out = files.create(new Path("/open/a.log"))) {
      out.write("123456\n".repeat(200).getBytes(UTF_8));
      out.hflush();
      loaded.addAll(load("/open"));
      assertThat(loaded).isNotEmpty();
    }
    loaded.addAll(load("/open"));
    assertThat(loaded).hasSize(200).containsOnly("123456");
  }

  @Test
  void halfALineWaitsWhileItsWriterHasTheFileOpen() throws IOException {
    put("/half/a.log", "100\n12".getBytes(UTF_8));
    try (FSDataOutputStream out = files.append(new Path("/half/a.log"))) {
      assertThat(load("/half")).containsExactly("100");
      assertThat(scan(follower.source).rows()).containsExactly("100");
      out.write("3456\n".getBytes(UTF_8));
    }
    assertThat(load("/half")).containsExactly("123456");
  }

  @Test
  void aFileIsKnownByItsNumberUnderAnyName() throws IOException {
    put("/known/orders-01.csv", "1\n".getBytes(UTF_8));
    assertThat(load("/known")).containsExactly("1");
    files.rename(new Path("/known/orders-01.csv"), new Path("/known/first"));
    try (OutputStream out = files.append(new Path("/known/first"))) {
      out.write("2\n".getBytes(UTF_8));
    }
    assertThat(load("/known")).containsExactly("2");
    files.delete(new Path("/known/first"), false);
    put("/known/second", "1\n2\n3\n".getBytes(UTF_8));
    assertThat(load("/known")).containsExactly("1", "2", "3");
  }

  @Test
  void aRenameAfterTheListingDoesNotChangeWhatIsRead() throws IOException {
    put("/raced/a.log", "1\n".getBytes(UTF_8));
    Source source = text(uri("/raced"), "n int");
    ScanPlan plan = plan(source, Settings.NONE, 1);
    files.rename(new Path("/raced/a.log"), new Path("/raced/a.log.1"));
    put("/raced/a.log", "22\n33\n".getBytes(UTF_8));
    assertThat(run(source, Settings.NONE, plan.tasks(0)).rows()).containsExactly("1");
  }

  private List<String> load(String folder) throws IOException {
    follower.source = text(uri(folder), "n int");
    follower.now = Instant.now().plus(Duration.ofHours(1));
    follower.pieceBytes = 500;
    return follower.load();
  }

  private static String uri(String path) {
    return "hdfs://localhost:" + cluster.getNameNodePort() + path;
  }

  private static void put(String path, byte[] bytes) throws IOException {
    try (OutputStream out = files.create(new Path(path))) {
      out.write(bytes);
    }
  }
}
