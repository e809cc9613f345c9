package dev.forager.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.error.UsageException;
import dev.forager.plan.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SiteFilesTest {
  @TempDir Path folder;

  private void write(String file, String... pairs) throws IOException {
    StringBuilder xml = new StringBuilder("<configuration>\n");
    for (int i = 0; i < pairs.length; i += 2) {
      xml.append(
          "<property><name>%s</name><value>%s</value></property>\n"
              .formatted(pairs[i], pairs[i + 1]));
    }
    Files.writeString(folder.resolve(file), xml + "</configuration>");
  }

  private Settings read() {
    return SiteFiles.read(
        Map.of("HADOOP_CONF_DIR", folder.toString(), "HIVE_CONF_DIR", folder.toString()));
  }

  @Test
  void laysHivesSettingsOverHadoopsAndLeavesOutTheDatabasesPassword() throws IOException {
    write("core-site.xml", "a", "core", "b", "core");
    write(
        "hive-site.xml",
        "b",
        "hive",
        "javax.jdo.option.ConnectionPassword",
        "secret",
        "hive.metastore.uris",
        "thrift://a:1,\n thrift://b:2");

    Settings site = read();

    assertThat(site.values())
        .containsEntry("a", "core")
        .containsEntry("b", "hive")
        .doesNotContainValue("secret");
    assertThat(CatalogAddress.of(null, null, site))
        .isEqualTo(new CatalogAddress.Remote("thrift://a:1,thrift://b:2"));
    assertThat(CatalogAddress.of(folder, null, site).isEmbedded()).isTrue();
  }

  @Test
  void fallsBackToAWarehouseInTheWorkingFolder() {
    assertThat(CatalogAddress.of(null, null, SiteFiles.read(Map.of())))
        .isEqualTo(new CatalogAddress.Embedded(Path.of("warehouse").toAbsolutePath().toString()));
  }

  @Test
  void namesFaultsWithoutQuotingAPassword() throws IOException {
    write("hive-site.xml", "javax.jdo.option.ConnectionPassword", "top&secret;");
    assertThatThrownBy(this::read)
        .isInstanceOf(UsageException.class)
        .hasMessageContainingAll("hive-site.xml", "line 2")
        .hasMessageNotContaining("secret")
        .hasNoCause();

    assertThatThrownBy(
            () -> CatalogAddress.of(null, "jdbc:mysql://h?password=secret", Settings.NONE))
        .hasMessageContaining("thrift://HOST:PORT")
        .hasMessageNotContaining("secret");
    assertThat(
            MetastoreFailures.reason(
                new MetaException("no route to jdbc:x://h?password=secret&a=1")))
        .isEqualTo("no route to jdbc:x://h?password=***&a=1");
  }

  @Test
  void refusesAFolderThatIsMissingAndTwoAddresses() {
    assertThatThrownBy(() -> SiteFiles.read(Map.of("HIVE_CONF_DIR", folder + "/no")))
        .hasMessageContaining("HIVE_CONF_DIR");
    assertThatThrownBy(() -> CatalogAddress.of(folder, "thrift://a:1", Settings.NONE))
        .hasMessageContaining("both");
  }
}
