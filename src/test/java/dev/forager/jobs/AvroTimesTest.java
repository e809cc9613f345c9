package dev.forager.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AvroTimesTest {
  @Test
  void aRowStampedWithTheTimeOfItsLoadIsWritten(@TempDir Path folder) {
    Site.Result result =
        new Site(folder)
            .run(
                """
                CREATE TABLE dst (loaded timestamp) STORED AS AVRO;
                INSERT INTO dst SELECT current_timestamp();
                SELECT count(*) FROM dst\
                """);

    assertThat(result.rows()).containsExactly("1");
  }
}
