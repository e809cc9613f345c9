package dev.forager.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged launcher, in the bare locale that cron gives it and in changing time zones. */
class LocaleIT {
  private static final Path LAUNCHER = Path.of("target/forager/bin/forager").toAbsolutePath();

  @Test
  void functionsAnswerAsOnHivesJdks(@TempDir Path folder) throws Exception {
    new Site(folder)
        .file(
            "job.hql",
            """
            SELECT parse_url('http://a b/c', 'PATH'),
              xpath_string(concat(repeat('<a>', 150), 'x', repeat('</a>', 150)), '/a'),
              hour(from_utc_timestamp('2021-01-01 12:00:00', 'PST'))\
            """);

    assertThat(Shell.run(folder, "'%s' -f job.hql 2>&1".formatted(LAUNCHER)))
        .isEqualTo("/c\tx\t4\n");
  }

  @Test
  void rowsFoldersAndTimesAreTheSameInAnyLocaleAndZone(@TempDir Path folder) throws Exception {
    Site site = new Site(folder);
    site.file("in/a", "Zoë,2021-03-14 02:30:00,北京\nAl,2021-03-14 04:00:00,Oslo\n");
    site.file(
        "job.hql",
        """
        CREATE TEMPORARY TABLE src (name string, seen timestamp, city string)
          ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION 'in';
        CREATE TABLE dst (name string, seen timestamp) PARTITIONED BY (city string) STORED AS ORC;
        INSERT INTO dst SELECT upper(name), seen, city FROM src WHERE name = 'Zoë'\
        """);
    site.file(
        "run.sh",
        """
        export LC_ALL=C
        TZ=America/New_York "$1" -f job.hql 2>load.log || cat load.log
        TZ=Asia/Shanghai "$1" -e "SELECT * FROM dst WHERE city = '北京'"
        echo warehouse/dst/city=*
        """);

    assertThat(Shell.run(folder, "bash run.sh '%s'".formatted(LAUNCHER)).lines())
        .containsExactly("ZOË\t2021-03-14 02:30:00\t北京", "warehouse/dst/city=北京");
  }
}
