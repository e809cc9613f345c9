package dev.forager.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * If the hashes of a load's conditions changed, each incremental job would seem to have changed.
 */
class StoredFiltersTest {
  @Test
  void conditionsKeepTheHashesThatWarehousesHold(@TempDir Path folder) throws IOException {
    Site site = new Site(folder);
    site.file("in/a", "1\001x\001a\n");
    site.run(
        """
        CREATE TEMPORARY EXTERNAL TABLE src (n int, s string, c struct<os:string>) LOCATION '@/in';
        CREATE TABLE dst (n int);
        SET forager.incremental=true;
        INSERT INTO dst SELECT m FROM (SELECT n + 1 AS m, s, c FROM src) a
        LATERAL VIEW explode(split(s, ',')) v AS part JOIN (SELECT 2 AS m) b USING (m)
        WHERE cast(m AS decimal(5,1)) BETWEEN 1 AND 2.5 AND (c.os IN ('a', "B") OR part IS NULL)
        AND to_date(s) > date_sub(current_date, 7)\
        """);

    List<Path> checkpoints;
    try (Stream<Path> files = Files.list(site.warehouse().resolve("dst/.forager/checkpoints"))) {
      checkpoints = files.toList();
    }
    assertThat(checkpoints)
        .anySatisfy(file ->
            assertThat(file)
                .content()
                .contains(
                    "\t4d10b96980d1f71d\t60502f3ff068e9e7\t61f200349f4a936c\t87b99dfcfda7c68a\ta838fb1114c3e50d\n"));
  }
}
