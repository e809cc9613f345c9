package dev.forager.format.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ZoneAbbreviationsTest {
  @Test
  void aTableAndAFunctionReadThemAlike(@TempDir Path folder) {
    Site site = new Site(folder);
    StringBuilder lines = new StringBuilder();
    for (String zone : new String[] {"SGT", "brt", "BST", "IDT", "PDT", "Asia/Dili"}) {
      lines.append("Jul 05 12:00 %1$s 2021,Jul 05 12:00 %1$s 2021\n".formatted(zone));
    }
    site.file("in/a", lines.toString());

    Site.Result result =
        site.run(
            """
            SET hive.local.time.zone=UTC;
            CREATE EXTERNAL TABLE t (seen timestamp, text string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
            LOCATION '@/in' TBLPROPERTIES ('timestamp.formats'='MMM dd HH:mm z yyyy');
            SELECT hour(seen) FROM t WHERE unix_timestamp(text, 'MMM dd HH:mm z yyyy') = unix_timestamp(seen)\
            """);

    assertThat(result.rows()).containsExactly("4", "15", "11", "9", "19", "3");
  }

  @Test
  void aWordOfThePatternIsNoZone() {
    assertThat(ZoneAbbreviations.spellingOut("'GET' HH z").apply("GET 12 ICT"))
        .isEqualTo("GET 12 Asia/Bangkok");
    assertThat(ZoneAbbreviations.spellingOut("HH 'z'").apply("12 ICT")).isEqualTo("12 ICT");
  }
}
