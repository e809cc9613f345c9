package dev.forager.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineTest {
  private Site site;

  @BeforeEach
  void makeSite(@TempDir Path folder) {
    site = new Site(folder);
  }

  @Test
  void variablesAndSettingsComeFromOptions() {
    Site.Result result =
        site.run(
            "SELECT '${a}', '${hivevar:b}', '${c}', from_unixtime(0); SET x=${a}; SET x; SET y; SET hivevar:b",
            "--hivevar",
            "a=k=v",
            "-d",
            "b=@file",
            "--c=it's",
            "--hiveconf",
            "hive.local.time.zone=Asia/Shanghai",
            "--jobName=nightly");

    assertThat(result.rows())
        .containsExactly(
            "k=v\t@file\tit's\t1970-01-01 08:00:00", "x=k=v", "y is undefined", "hivevar:b=@file");
  }

  @Test
  void aWrongCallChangesNothing() {
    String create = "CREATE TABLE t (a int)";

    assertThat(site.expect(2, create, "--targetParalelism=2").err()).contains("targetParallelism");
    assertThat(site.expect(2, create, "job.hql").err()).contains("-f");
    assertThat(site.expect(2, create, "-f", "@/none.hql").err()).contains("no script");
    assertThat(site.expect(2, create, "--report", "@/none/r.json").err()).contains("report");
    assertThat(site.expect(2, create, "--hivevar").err()).contains("--help");
    site.file("gbk.hql", new byte[] {'-', '-', (byte) 0xD6, (byte) 0xD0});
    assertThat(site.expect(2, create, "-f", "@/gbk.hql").err()).contains("UTF-8");
    assertThat(site.warehouse()).doesNotExist();
  }

  @Test
  void helpAndCompletionNameTheOptions() {
    assertThat(site.command("--help").out()).contains("--warehouse", "${hivevar:K}", "guess");
    assertThat(site.command("completion").out()).contains("--warehouse", "complete -F");
  }

  @Test
  void aTemplateDescribesEachParameter() throws IOException {
    JsonNode metadata =
        new ObjectMapper().readTree(site.command("template", "--script=log-warehouse").out());

    assertThat(metadata.get("name").asText()).isEqualTo("log-warehouse");
    assertThat(metadata.get("parameters"))
        .map(p -> p.get("name").asText() + " " + p.get("isOptional") + " " + p.path("regexes"))
        .containsExactly("input false ", "day true [\"^([0-9]{4}-[0-9]{2}-[0-9]{2})$\"]");
  }

  @Test
  void aGuessedScriptLoadsItsFileOnce() {
    site.file("sales.csv", "id,item\r\n007,\"tea, green\"\r\n012,pot");
    String script = site.command("guess", "@/sales.csv").out();

    site.run(script);
    site.run(script);

    assertThat(site.run("SELECT * FROM sales").rows())
        .containsExactly("007\ttea, green", "012\tpot");
    assertThat(site.command("recover", "sales", "--warehouse", "@/warehouse").status()).isZero();
    assertThat(site.command("recover", "nope", "--warehouse", "@/warehouse").status()).isOne();
  }
}
