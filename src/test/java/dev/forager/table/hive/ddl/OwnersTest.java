package dev.forager.table.hive.ddl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.CatalogAddress;
import dev.forager.catalog.Catalogs;
import dev.forager.catalog.Tables;
import dev.forager.cli.Main;
import dev.forager.plan.Settings;
import dev.forager.plan.TableName;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Hadoop logs in once in a JVM, so the script runs in one of its own. */
class OwnersTest {
  @Test
  void whatIsCreatedBelongsToHadoopsUser(@TempDir Path folder) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(
        List.of(
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "--warehouse",
            folder.toString(),
            "-e"));
    command.add(
        """
        CREATE DATABASE d; USE d; CREATE TABLE t (n int); CREATE TABLE s AS SELECT current_user() AS u;
        CREATE FUNCTION f AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper';
        CREATE TEMPORARY EXTERNAL TABLE raw (n int) LOCATION 'in'; INSERT INTO t SELECT * FROM raw;
        SELECT * FROM s\
        """);
    Files.writeString(folder.resolve("in"), "1\n2\nbad\n");
    ProcessBuilder forager =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    forager.environment().put("HADOOP_USER_NAME", "etl");

    assertThat(forager.start().inputReader(StandardCharsets.UTF_8).lines().toList())
        .contains("etl");
    try (Catalog catalog =
        Catalogs.open(new CatalogAddress.Embedded(folder.toString()), Settings.NONE)) {
      assertThat(catalog.database("d").orElseThrow().getOwnerName()).isEqualTo("etl");
      assertThat(catalog.function("d", "f").orElseThrow().getOwnerName()).isEqualTo("etl");
      assertThat(List.of("t", "s", "t_rejects"))
          .map(name -> Tables.require(catalog, new TableName("d", name)).getOwner())
          .containsOnly("etl");
    }
  }
}
