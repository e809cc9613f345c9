package dev.forager.guess;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.forager.error.UsageException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebLogsTest {
  private static final String COMMON =
      "10.0.0.1 - ann [01/May/2024:01:00:00 +0200] \"GET /a?b=1 HTTP/1.1\" 200 512";
  private static final String COMBINED = COMMON + " \"-\" \"curl/8\"";

  @TempDir Path folder;

  @Test
  void oddLinesOfACombinedLogAreOrdinary() {
    Guessed guessed = Guessed.of(folder, COMBINED + "\n");
    assertThat(guessed.row(COMBINED))
        .contains(
            entry("time_local", "2024-04-30 23:00:00"),
            entry("method", "GET"),
            entry("path", "/a?b=1"),
            entry("user_agent", "curl/8"));
    assertThat(
            guessed.row(
                "2001:db8::1, 10.0.0.2 - ann lee [01/May/2024:01:00:00 +0000] \"\" 400 - \"-\""
                    + " \"say \\\"hi\\\"\""))
        .contains(
            entry("remote_addr", "2001:db8::1, 10.0.0.2"),
            entry("remote_user", "ann lee"),
            entry("method", "NULL"),
            entry("body_bytes_sent", "NULL"),
            entry("user_agent", "say \\\"hi\\\""));
    assertThat(guessed.script).contains("PARTITIONED BY (`day` date)", "to_date(`time_local`)");
  }

  @Test
  void variantsAreToldApart() {
    assertThat(Guessed.of(folder, COMMON).schema()).endsWith("body_bytes_sent bigint");
    assertThat(Guessed.of(folder, "a.test:443 " + COMBINED).schema())
        .startsWith("server_name string, server_port int, remote_addr");
    assertThat(Guessed.of(folder, COMBINED + " \"-\"").schema()).endsWith("forwarded_for string");
    assertThat(Guessed.of(folder, COMMON + " - \"a\"").schema()).endsWith("user_agent string");
    assertThat(Guessed.of(folder, COMBINED + " rt=1 b").schema()).endsWith("extra string");
    assertThat(Guessed.of(folder, COMMON + "\n" + COMBINED).script).contains("All of its 2 lines");
  }

  @Test
  void aCutLineIsShownAndNotAccommodated() {
    String cut = COMBINED.substring(0, COMBINED.length() - 3);
    assertThat(Guessed.of(folder, (COMBINED + "\n").repeat(5) + cut + "\n").script)
        .contains("Of its 6 lines, 1 would be rejected", "Line 6: no match");
  }

  @Test
  void loadBalancerLogsOfAnyAge() {
    String old =
        "https 2024-05-01T10:00:00.123456Z app/web/1 2001:db8::1:5000 - -1 -1 -1 503 - 34 366"
            + " \"GET https://a.test:443/ HTTP/2.0\" \"curl/8\" AES128 TLSv1.2 arn:group \"Root=1\"";
    String recent =
        old
            + " \"a.test\" \"arn:cert\" 0 2024-05-01T09:59:59.900000Z \"forward\" \"-\" \"-\""
            + " \"10.0.0.1:80 10.0.0.2:80\" \"200 502\" \"-\" \"-\" TID_1 \"new\" \"newer\"";
    Guessed guessed = Guessed.of(folder, old + "\n" + recent + "\n");
    assertThat(guessed.row(old))
        .contains(
            entry("client_ip", "2001:db8::1"),
            entry("target_status", "NULL"),
            entry("domain_name", "NULL"));
    assertThat(guessed.row(recent))
        .contains(entry("conn_trace_id", "TID_1"), entry("extra", "\"new\" \"newer\""));
  }

  @Test
  void s3Logs() {
    String start = "79a5 photos [01/May/2024:10:00:00 +0000] 10.0.0.1 - 3E57 ";
    String get =
        start
            + "REST.GET.OBJECT 007 \"GET /007 HTTP/1.1\" 200 - 113 113 7 6 \"-\" \"aws cli\" - s9lz="
            + " SigV4 AES AuthHeader photos.test TLSv1.2 - -";
    String copy = start + "REST.COPY.OBJECT_GET a - 200 - - 5 - - - - -";
    Guessed guessed = Guessed.of(folder, get + "\n" + copy + "\n");
    assertThat(guessed.row(get)).contains(entry("key", "007"), entry("tls_version", "TLSv1.2"));
    assertThat(guessed.row(copy)).contains(entry("request", "NULL"), entry("object_size", "5"));
  }

  @Test
  void w3cLogsNameTheirOwnFields() {
    String head =
        "#Version: 1.0\r\n#Fields: date time c-ip cs(User-Agent) sc-status time-taken\r\n";
    String line = "2024-05-01 10:00:00 ::1 curl/8 200 0.002\r\n";
    for (String rows :
        new String[] {line, line.replace(' ', '\t'), line.replace("curl/8", "\"a b\"")}) {
      Guessed guessed = Guessed.of(folder, head + rows + head + rows);
      assertThat(guessed.schema())
          .isEqualTo(
              "date date, time string, c_ip string, cs_user_agent string, sc_status bigint,"
                  + " time_taken double");
      assertThat(guessed.script).contains("All of its 2 lines", "to_date(`date`)");
    }
    assertThatThrownBy(() -> Guessed.of(folder, head + line + "#Fields: date c-ip\n"))
        .hasMessageContaining("#Fields change at line 4");
  }

  @Test
  void anNginxFormat() {
    String line = "::1|2024-05-01T10:00:00+02:00 \"GET / HTTP/1.1\" a:80, b:80 /x?y rt=0.5 id=007";
    Guessed guessed =
        declared(
            line,
            "log_format main '$remote_addr|$time_iso8601 \"$request\" '\n"
                + " '$upstream_addr $uri$is_args$args rt=${request_time} id=$trace';");
    assertThat(guessed.row(line))
        .contains(
            entry("time_iso8601", "2024-05-01 08:00:00"),
            entry("upstream_addr", "a:80, b:80"),
            entry("uri_is_args_args", "/x?y"),
            entry("request_time", "0.5"),
            entry("trace", "007"));
  }

  @Test
  void anApacheFormat() {
    String line = "10.0.0.1 [2024-05-01 10:00:00] 200 \"a \\\"b\\\"\" 1234 5%";
    Guessed guessed =
        declared(line, "LogFormat \"%h [%{%F %T}t] %>s \\\"%{X-Tag}i\\\" %D %{load}n%%\" timed");
    assertThat(guessed.schema())
        .isEqualTo(
            "remote_addr string, time timestamp, status int, x_tag string, duration_us bigint,"
                + " load bigint");
  }

  @Test
  void aFormatThatDoesNotFitSaysWhereItStopped() {
    assertThatThrownBy(() -> declared(COMMON, "%h %l %u %t %>s"))
        .hasMessageContainingAll("1 of its first 1 lines do not fit", "the match stopped");
    assertThatThrownBy(() -> declared(COMMON, " - [] \"\""))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("single quotes");
  }

  private Guessed declared(String line, String format) {
    return new Guessed(Guessed.write(folder.resolve("a.log"), line.getBytes(UTF_8)), format, null);
  }
}
