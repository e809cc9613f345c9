package dev.forager.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.cli.Site;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Servers that keep external tables under a root of their own. */
class ExternalRootIT {
  @ParameterizedTest
  @ValueSource(strings = {"3.1.3", "4.0.1"})
  void aTableOwnsOnlyAFolderThatWasEmpty(String version, @TempDir Path folder) throws Exception {
    Site site = new Site(folder);
    site.file("in/a", "1\n2\nbad\n");
    List<Path> older =
        List.of(
            site.file("external/plain/old", "1\n"),
            site.file("external/alike/old", "1\n"),
            site.file("external/selected/old", "1\n"),
            site.file("external/d.db/plain/old", "1\n"),
            site.file("external/placed.db/plain/old", "1\n"));
    try (HiveRelease.Server server =
        new HiveRelease(version, folder)
            .serve("hive.metastore.warehouse.external.dir=" + folder.resolve("external"))) {
      String create =
          """
          CREATE DATABASE d; CREATE DATABASE placed LOCATION '@/placed';
          CREATE TABLE plain (n int); CREATE TABLE d.plain (n int); CREATE TABLE placed.plain (n int);
          CREATE TABLE alike LIKE plain;
          CREATE TABLE fresh (n int);
          CREATE TEMPORARY EXTERNAL TABLE raw (n int) LOCATION '@/in'; INSERT INTO fresh SELECT * FROM raw;
          CREATE TABLE d.fresh AS SELECT 4 AS n\
          """;
      Site.Result created = site.command("--metastore", server.uri(), "-e", create);
      assertThat(created.status()).as(created.err()).isZero();
      assertThat(created.err()).contains("default.plain is external", "default.alike is external");
      assertThat(
              site.command(
                      "--metastore", server.uri(), "-e", "CREATE TABLE selected AS SELECT 2 AS n")
                  .err())
          .contains("holds files already");
      List<Path> owned =
          List.of(
              folder.resolve("external/fresh"),
              folder.resolve("external/fresh_rejects"),
              folder.resolve("external/d.db/fresh"));
      assertThat(owned).allSatisfy(each -> assertThat(each).isNotEmptyDirectory());

      String drop =
          """
          DROP TABLE plain; DROP TABLE alike; DROP TABLE fresh; DROP TABLE fresh_rejects;
          DROP DATABASE d CASCADE; DROP DATABASE placed CASCADE\
          """;
      Site.Result dropped = site.command("--metastore", server.uri(), "-e", drop);

      assertThat(dropped.status()).as(dropped.err()).isZero();
      assertThat(older).allSatisfy(each -> assertThat(each).hasContent("1"));
      assertThat(owned).allSatisfy(each -> assertThat(each).doesNotExist());
    }
  }
}
