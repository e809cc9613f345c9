package dev.forager.format;

import static dev.forager.format.TestTable.JSON;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;

class KeyUsageTest {
  private static TestTable table() {
    return TestTable.of(
        JSON, "logs array<struct<name:string,hbuid:int>>, client_time string, level string");
  }

  private static KeyUsage usage(TestTable table, String... lines) {
    for (String line : lines) {
      assertThat(table.fault(line)).isNull();
    }
    return table.parser().keyUsage();
  }

  @Test
  void namesTheFieldsThatWereAlwaysNullAndTheKeysBesideThem() {
    KeyUsage usage =
        usage(
            table(),
            "{\"logs\":[{\"name\":\"a\",\"hb_uid\":3,\"ua\":1}],\"level\":\"i\",\"time\\n\":1,\"client_time\":null}");
    assertThat(SerializationUtils.clone(usage).notes())
        .containsExactly(
            "client_time was always NULL while the key time\\n went unread.",
            "logs.hbuid was always NULL while the key hb_uid went unread.");
  }

  @Test
  void aValueInAnyTaskSettlesIt() {
    KeyUsage one = usage(table(), "{\"logs\":[],\"level\":\"i\",\"x\":1}");
    KeyUsage other = usage(table(), "{\"client_time\":\"t\"}");
    assertThat(KeyUsage.NONE.merge(one).notes()).hasSize(1);
    assertThat(one.merge(other).notes()).isEmpty();
    assertThat(other.merge(one)).isEqualTo(one.merge(other));
  }

  @Test
  void columnsThatTheStatementLeavesOutAreNoCauseForANote() {
    assertThat(usage(table().without("logs", "level"), "{\"level\":\"i\"}").notes()).isEmpty();
  }

  @Test
  void staysSmallWhenKeysAreData() {
    TestTable table = table();
    String[] lines =
        IntStream.range(0, 5000).mapToObj(i -> "{\"k" + i + "\":1}").toArray(String[]::new);
    assertThat(usage(table, lines).structs().get("").unreadKeys())
        .hasSize(KeyUsage.MAX_UNREAD_KEYS);
    assertThat(table.read("{\"LEVEL\":\"i\"}")).isEqualTo("NULL|NULL|i");
  }
}
