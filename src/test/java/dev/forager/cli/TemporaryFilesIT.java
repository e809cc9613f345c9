package dev.forager.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The packaged launcher, with a temporary folder that can be watched, or a disk that is small. */
class TemporaryFilesIT {
  private static final Path LAUNCHER = Path.of("target/forager/bin/forager").toAbsolutePath();

  private static final String SOURCE =
      "CREATE TEMPORARY EXTERNAL TABLE src (n int) LOCATION '%s/in';\n";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void killedLoadsPileNothingUp(boolean throughMaven) throws Exception {
    Site site = new Site(folder);
    site.file("in/a", "1\n");
    Shell.run(folder, "mkdir tmp && mkfifo started");
    site.file(
        "stall.sh", "echo > '%s/started'\nexec tail --pid=$PPID -f /dev/null\n".formatted(folder));
    site.file(
        "job.hql",
        (SOURCE
                + """
                CREATE TABLE IF NOT EXISTS zstd (n int) STORED AS ORC TBLPROPERTIES ('orc.compress'='ZSTD');
                CREATE TABLE IF NOT EXISTS lz4 (n int) STORED AS SEQUENCEFILE;
                SET hive.exec.compress.output=true;
                SET mapred.output.compression.codec=org.apache.hadoop.io.compress.Lz4Codec;
                FROM src INSERT INTO zstd SELECT n INSERT INTO lz4 SELECT n;
                ADD FILE %1$s/stall.sh;
                INSERT INTO zstd SELECT TRANSFORM (n) USING 'sh stall.sh' AS (n) FROM src\
                """)
            .formatted(folder));
    String arguments = "-f %1$s/job.hql --warehouse %1$s/warehouse".formatted(folder);
    String command =
        throughMaven
            ? "MAVEN_OPTS=$tmp exec mvn -q -f '%s' exec:java -Dexec.args='%s'"
                .formatted(Path.of("pom.xml").toAbsolutePath(), arguments)
            : "JAVA_OPTS=$tmp exec '%s' %s".formatted(LAUNCHER, arguments);

    List<List<String>> left = new ArrayList<>();
    for (int run = 0; run < 2; run++) {
      Shell load = Shell.start(folder, "tmp=-Djava.io.tmpdir=$PWD/tmp; " + command);
      Shell.run(folder, "timeout 300 cat started; kill -9 " + load.process().pid());
      load.expect(137);
      left.add(Shell.run(folder, "find tmp -mindepth 1").lines().toList());
      // lz4-java clears the copies of others once they are an hour old.
      Shell.run(folder, "find tmp -name 'liblz4*' -exec touch -d '2 hours ago' {} +");
    }

    assertThat(left.get(0)).noneMatch(name -> name.matches(".*(snappy|zstd).*"));
    assertThat(left.get(1)).hasSameSizeAs(left.get(0)).noneMatch(left.get(0)::contains);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tmp   | 100k | STORED AS ORC                      | Cannot unpack Snappy's library
          tmp   | 3m   | PARTITIONED BY (k int)             | Cannot set rows aside
          tmp   | 3m   | CLUSTERED BY (s) SORTED BY (s) INTO 2 BUCKETS | Cannot set rows aside
          table | 1m   | STORED AS ORC                      | Cannot write the files of default.dst
          table | 1m   | STORED AS PARQUET                  | Cannot write the files of default.dst
          table | 1m   | STORED AS AVRO                     | Cannot write the files of default.dst
          table | 1m   | STORED AS TEXTFILE                 | Cannot write the files of default.dst
          """)
  void aFullDiskIsNamed(String small, String size, String storage, String message)
      throws Exception {
    String isolated = "unshare --map-root-user --mount ";
    assumeTrue(
        Shell.start(folder, isolated + "true").process().waitFor() == 0,
        "The test needs a mount namespace of its own");
    Site site = new Site(folder);
    Shell.run(folder, "mkdir in tmp table && seq 500000 > in/a");
    site.file(
        "job.hql",
        (SOURCE
                + """
                CREATE TABLE dst (s string) %s LOCATION 'table';
                INSERT INTO dst SELECT sha2(cast(n AS string), 512)%s FROM src\
                """)
            .formatted(folder, storage, storage.startsWith("PARTITIONED") ? ", n % 200" : ""));

    String output =
        Shell.start(
                folder,
                """
                export JAVA_OPTS="-Xmx128m -Djava.io.tmpdir=$PWD/tmp"
                %s bash -c "mount -t tmpfs -o size=%s tmpfs %s && '%s' -f job.hql\"
                """
                    .formatted(isolated, size, small, LAUNCHER))
            .expect(1);

    assertThat(output).contains(message, " is full").doesNotContain("\tat ", "Exception");
  }
}
