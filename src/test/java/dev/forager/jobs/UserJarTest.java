package dev.forager.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import dev.forager.cli.UserJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scripts that bring their own functions, InputFormat and SerDe. */
class UserJarTest {
  @TempDir static Path folder;

  private static Path jar;

  private final Site site = new Site(folder);

  @BeforeAll
  static void buildJar() throws IOException {
    jar = UserJar.build(folder);
    new Site(folder).file("names/a", "1=>Al\n2=>Bo\n");
  }

  @Test
  void anInputFormatFeedsTemporaryFunctionsAndItsLinesAreAccountedFor() {
    site.file("mixed.txt", "1=>Al\n\nx=>Cy\n2=>Bo\n");

    Site.Result result =
        site.run(
            """
            ADD JAR @/own.jar;
            CREATE TEMPORARY FUNCTION initial AS 'shop.Own$Initial';
            CREATE TEMPORARY FUNCTION letters AS 'shop.Own$Letters';
            CREATE TABLE arrows (id int, name string) STORED AS INPUTFORMAT 'shop.Own$Arrows'
              OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat';
            LOAD DATA LOCAL INPATH '@/mixed.txt' INTO TABLE arrows;
            CREATE TABLE spelled STORED AS ORC AS
              SELECT id, initial(name) AS head, letter FROM arrows LATERAL VIEW letters(name) l AS letter;
            SELECT * FROM spelled\
            """);

    assertThat(result.rows()).containsExactly("1\tA\tA", "1\tA\tl", "2\tB\tB", "2\tB\to");
    assertThat(result.counts()).containsExactly(4, 1, 1, 2, 4);
    assertThat(site.expect(1, "SELECT * FROM arrows").err()).contains("shop.Own$Arrows", "ADD JAR");
  }

  @Test
  void permanentFunctionsBringTheirJarToALaterScript() {
    site.run(
        """
        CREATE DATABASE tools;
        CREATE FUNCTION tools.head AS 'shop.Own$Initial' USING JAR '%1$s';
        CREATE FUNCTION spell AS 'shop.Own$Letters' USING JAR '%1$s'\
        """
            .formatted(jar));

    Site.Result result =
        site.run(
            """
            CREATE TEMPORARY TABLE names (id int, name string)
              ROW FORMAT DELIMITED FIELDS TERMINATED BY '=>' LOCATION '@/names';
            CREATE TABLE heads STORED AS ORC AS
              SELECT tools.head(name) AS head, letter FROM names LATERAL VIEW spell(name) l AS letter;
            SELECT * FROM heads\
            """);

    assertThat(result.rows()).containsExactly("A\tA", "A\tl", "B\tB", "B\to");
  }

  @Test
  void aSerDeReadsAndWrites() throws IOException {
    site.run(
        """
        ADD JAR @/own.jar;
        CREATE EXTERNAL TABLE pairs (id string, name string)
          ROW FORMAT SERDE 'shop.Own$Pairs' LOCATION '@/names';
        CREATE TABLE swapped LIKE pairs;
        INSERT INTO swapped SELECT name, id FROM pairs\
        """);

    Path written = site.warehouse().resolve("swapped").resolve(site.files("swapped").get(0));
    assertThat(Files.readAllLines(written)).containsExactly("Al=>1", "Bo=>2");
  }
}
