package dev.forager.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Lines that load scripts often lose or misread, from the file to the target table. */
class OddLinesTest {
  @TempDir static Path folder;

  private final Site site = new Site(folder);

  private void load(String job) {
    Site.Result result = site.run("", "-f", "schemas/" + job + "/job.hql", "--input=@/" + job);
    assertThat(result.loads().get(0).get("rejected").asInt()).as(result.err()).isZero();
  }

  @Test
  void theAccessLogJobKeepsQuotedAgentsAndRequestsThatAreNotHttp() {
    site.file(
        "access-log/a",
        """
        192.0.2.1 - - [01/Mar/2024:10:00:00 +0000] "GET /Mixed HTTP/1.1" 200 7 "-" "a \\"b\\""
        192.0.2.2 - - [01/Mar/2024:10:00:01 +0000] "" 400 - "-" "-"
        192.0.2.3 - - [01/Mar/2024:10:00:02 +0000] "\\x16\\x03 \\x01" 400 - "-" "-"
        192.0.2.4 - - [01/Mar/2024:10:00:03 +0000] "EHLO localhost" 400 - "-" "-"
        192.0.2.5 - - [01/Mar/2024:10:00:04 +0000] "GET /a b HTTP/1.1" 400 1 "-" "-"
        """);

    load("access-log");

    assertThat(site.run("SELECT ip, method, path, bytes, agent FROM visits").rows())
        .containsExactly(
            "192.0.2.1\tGET\t/Mixed\t7\ta \\\"b\\\"",
            "192.0.2.2\tNULL\tNULL\tNULL\t-",
            "192.0.2.3\tNULL\tNULL\tNULL\t-",
            "192.0.2.4\tNULL\tNULL\tNULL\t-",
            "192.0.2.5\tGET\t/a b\t1\t-");
  }

  @Test
  void theSearchLogJobKeepsSpacesCommasAndLeadingZeros() {
    site.file(
        "search-log/q.20240805.log",
        "00:00:01\t007\t[绿 茶,tea]\t1 2\ta.example/x,y\n00:00:02\t08\t[亅]\t3\t4\tb.example\n"
            .getBytes(Charset.forName("GBK")));

    load("search-log");

    assertThat(site.run("SELECT * FROM searches").rows())
        .containsExactly(
            "00:00:01\t007\t绿 茶,tea\t1\t2\ta.example/x,y\t2024\t8\t5",
            "00:00:02\t08\t亅\t3\t4\tb.example\t2024\t8\t5");
  }

  @Test
  void aSpreadsheetsEmptyRowIsSkipped() {
    site.file("sheet/a.csv", "1,tea\r\n,\r\n2,\r\n");

    Site.Result result =
        site.run(
            """
            CREATE TEMPORARY TABLE sheet (n int, s string)
              ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde' LOCATION '@/sheet';
            CREATE TABLE filled STORED AS ORC AS SELECT * FROM sheet\
            """);

    assertThat(result.counts()).containsExactly(3, 1, 0, 2, 2);
  }

  @Test
  void controlBytesStayInTheirField() {
    site.file("control/a", "a\0b\1c::d\n");

    Site.Result result =
        site.run(
            """
            CREATE TEMPORARY TABLE control (s string, t string)
              ROW FORMAT DELIMITED FIELDS TERMINATED BY '::' LOCATION '@/control';
            CREATE TABLE kept STORED AS ORC AS SELECT * FROM control;
            SELECT hex(s), t FROM kept\
            """);

    assertThat(result.rows()).containsExactly("6100620163\td");
  }
}
