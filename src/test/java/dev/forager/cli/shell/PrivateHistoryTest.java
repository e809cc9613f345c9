package dev.forager.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrivateHistoryTest {
  private final PrivateHistory history = new PrivateHistory();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SET fs.s3a.secret.key = abc;",
        "set fs.s3a.access.key=abc;",
        "SET fs.azure.account.key.me.blob.core.windows.net=abc;",
        "SET hivevar:DB_PASSWORD=abc;",
        "CREATE TABLE t (a int) TBLPROPERTIES (\n'kafka.consumer.sasl.jaas.config'\n= 'abc');",
        "LOAD DATA INPATH 'ftp://me:abc@host/a' INTO TABLE t;",
        "SELECT aes_decrypt(a, 'abc') FROM t;"
      })
  void leavesOut(String statement) {
    history.add(statement);
    assertThat(history).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT token, password FROM t WHERE key = 1;",
        "SELECT 1 FROM a JOIN b ON a.key = b.key;",
        "ADD JAR hdfs://host:8020/a@b.jar;"
      })
  void keeps(String statement) {
    history.add(statement);
    assertThat(history.get(0)).isEqualTo(statement);
  }

  @Test
  void liesWhereTheEnvironmentSays() {
    assertThat(PrivateHistory.file(Map.of("HOME", "/h")))
        .contains(Path.of("/h/.local/state/forager/history"));
    assertThat(PrivateHistory.file(Map.of("XDG_STATE_HOME", "/s")))
        .contains(Path.of("/s/forager/history"));
    assertThat(PrivateHistory.file(Map.of("FORAGER_HISTORY", "/f"))).contains(Path.of("/f"));
    assertThat(PrivateHistory.file(Map.of("FORAGER_HISTORY", "off"))).isEmpty();
  }

  @Test
  void isForItsOwnerAlone(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("a/history");
    for (int start = 0; start < 2; start++) {
      PrivateHistory.prepare(file);
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
          .isEqualTo("rw-------");
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
    }
    assertThatThrownBy(() -> PrivateHistory.prepare(folder)).hasMessageContaining("plain file");
  }
}
