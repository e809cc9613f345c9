package dev.forager.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AddedColumnsTest {
  @Test
  void olderLinesAreReadWithNullInTheNewColumns(@TempDir Path folder) {
    String script =
        """
        CREATE TABLE t (n int) PARTITIONED BY (k int);
        INSERT INTO t VALUES (1, 0);
        ALTER TABLE t ADD COLUMNS (s string) CASCADE;
        INSERT INTO t VALUES (2, 'x', 0);
        ALTER TABLE t ADD COLUMNS (u string) CASCADE;
        SELECT n, s, u FROM t\
        """;

    assertThat(new Site(folder).run(script).rows())
        .containsExactlyInAnyOrder("1\tNULL\tNULL", "2\tx\tNULL");
  }
}
