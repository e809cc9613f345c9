package dev.forager.function;

import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.writableIntObjectInspector;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.writableStringObjectInspector;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.util.Random;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextFunctionsTest {
  @ParameterizedTest
  @CsvSource({
    "203.0.113.77, 203.0.113.0",
    "203.0.113.77:8080, 203.0.113.0",
    "::ffff:203.0.113.77, 203.0.113.0",
    "2001:DB8:12:3456::9, 2001:db8:12::",
    "[2001:db8:12:3456::9]:443, 2001:db8:12::",
    "fe80::1%wlan7, fe80::",
    "::1, ::",
    "'203.0.113.77, 198.51.100.1',",
    "203.0.113.256,",
    "203.0.113,",
    "[::1]x,",
    "localhost,",
    "'',",
    ","
  })
  void maskKeepsOnlyTheNetwork(String address, String masked) throws HiveException {
    assertThat(new UdfCalls(new MaskIp()).of(address)).isEqualTo(masked);
  }

  @ParameterizedTest
  @CsvSource({
    "a+b%2Bc%2f, UTF-8, a b+c/",
    "a+b, UTF-8, a b",
    "100%+%zz%4, UTF-8, 100% %zz%4",
    "%2541, UTF-8, %41",
    "中%e6%96%87😀, UTF-8, 中文😀",
    "中%CE%C4%81@, GBK, 中文丂",
    "%D6%D0%CE%C4, UTF-8,",
    "%E4%B8, UTF-8,",
    ", UTF-8,"
  })
  void urlsAreDecodedAsLogsHoldThem(String text, String charset, String decoded)
      throws HiveException {
    assertThat(new UdfCalls(new UrlDecode(), charset).of(text)).isEqualTo(decoded);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "GB18030"})
  void decodingUndoesTheJdksEncoding(String charset) throws HiveException {
    UdfCalls decode = new UdfCalls(new UrlDecode(), charset);
    Random random = new Random(1);
    int[] alphabet = "aF0 +%&/\n中丂é😀".codePoints().toArray();
    for (int i = 0; i < 2000; i++) {
      int[] points =
          random.ints(random.nextInt(9), 0, alphabet.length).map(k -> alphabet[k]).toArray();
      String text = new String(points, 0, points.length);
      assertThat(decode.of(URLEncoder.encode(text, Charset.forName(charset)))).isEqualTo(text);
    }
  }

  @Test
  void userAgentsAreDescribed() throws HiveException {
    UdfCalls agent = new UdfCalls(new UserAgent());
    String phone =
        "Mozilla/5.0 (iPhone; CPU iPhone OS 16_5 like Mac OS X) AppleWebKit/605.1.15"
            + " (KHTML, like Gecko) Version/16.5 Mobile/15E148 Safari/604.1";
    for (String header : new String[] {phone, phone, phone + " x".repeat(1_000_000)}) {
      assertThat(agent.of(header))
          .isEqualTo(
              "{'browser':'Mobile Safari','browser_version':'16.5','os':'iOS',"
                  + "'device':'iPhone','is_bot':false}");
    }
    assertThat(agent.of("Mozilla/5.0 (compatible; bingbot/2.0)"))
        .isEqualTo(
            "{'browser':'bingbot','browser_version':'2.0','os':null,'device':null,'is_bot':true}");
    assertThat(agent.of("???"))
        .isEqualTo(
            "{'browser':null,'browser_version':null,'os':null,'device':null,'is_bot':false}");
    assertThat(agent.of("-")).isNull();
    assertThat(agent.of(null)).isNull();
  }

  @Test
  void wrongCallsAreExplained() {
    assertThatThrownBy(() -> new UdfCalls(new GeoIp()))
        .hasMessageContaining("geoip(ip, 'file.mmdb')");
    assertThatThrownBy(() -> new UdfCalls(new MaskIp(), "24")).hasMessageContaining("mask_ip(ip)");
    for (String charset : new String[] {"klingon", "UTF-16"}) {
      assertThatThrownBy(() -> new UdfCalls(new UrlDecode(), charset))
          .hasMessageContaining(charset + " is no charset for URLs");
    }
    ObjectInspector[] number = {writableIntObjectInspector};
    assertThatThrownBy(() -> new MaskIp().initialize(number)).hasMessageContaining("not int");
    ObjectInspector[] columns = {writableStringObjectInspector, writableStringObjectInspector};
    assertThatThrownBy(() -> new UrlDecode().initialize(columns)).hasMessageContaining("in quotes");
  }
}
