package dev.forager.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A CSV table's separator means the same to whatever finds, parses or writes its records. */
class CsvSeparatorsTest {
  @ParameterizedTest
  @ValueSource(strings = {"|~", "||", " ; ", "，，"})
  void quotedLineBreaksAreReadAndTheRowsWrittenBack(String separator, @TempDir Path folder) {
    Site site = new Site(folder);
    site.file("in/a", "1%1$s\"two\nlines\"%1$s\"\nx\"\n2%1$s\"\"%1$splain\n".formatted(separator));
    String table =
        """
        (n int, a string, b string) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'
        WITH SERDEPROPERTIES ('separatorChar'='%s')\
        """
            .formatted(separator);

    Site.Result result =
        site.run(
            """
            CREATE TEMPORARY TABLE src %1$s LOCATION '@/in';
            CREATE TABLE dst %1$s;
            INSERT INTO dst SELECT n, replace(a, '\\n', '+'), nullif(replace(b, '\\n', '+'), 'plain') FROM src;
            SELECT * FROM dst\
            """
                .formatted(table));

    assertThat(result.rows()).containsExactly("1\ttwo+lines\t+x", "2\t\tNULL");
  }
}
