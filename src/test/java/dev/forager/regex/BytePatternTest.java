package dev.forager.regex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BytePatternTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " ~ ",
      quoteCharacter = '`',
      textBlock =
          """
          (\\S+) (\\S+) (\\S+) \\[([^]]+)] "([^"]*)" (\\d{3}) (\\d+|-) ~ ::1 - ann [01/May/2024:10:00:00 +0000] "GET /é HTTP/1.1" 200 -
          ([^ ]*) (-|\\[[^\\]]*\\]) ([^ "]*|"[^"]*") (-|[0-9]*)(?: ([^ "]*|".*") ([^ "]*|".*"))? ~ h [t] "GET /" 200 "-" "a "b" c"
          ("[^ ]*") ("-|[^ ]*") ("[^\\]]*") ("[^"]*") (-|[^ ]*) ("[^ ]*") ~ "a" "-" "b c" "d e" "f" "g"
          ^"((?:[^"\\\\]|\\\\.)*)" "((?:\\\\.|[^"\\\\])*+)"$ ~ "say \\"hi\\"" "中\\\\"
          (?<ip>(?:\\d{1,3}\\.){3}\\d{1,3})(:\\d+)?\\s+(.*?)\\s+(GET|POST|PUT)\\b.* ~ 10.0.0.1:80  x y POST /a
          ^(\\w{3}\\s+\\d+ \\d\\d:\\d\\d:\\d\\d) (\\S+) ([^:\\[]+)(?:\\[(\\d+)\\])?: (.*)$ ~ May  1 10:00:00 web sshd[12]: ok
          (?i)(\\d{4}-\\d{2}-\\d{2})[t ]([\\d:,.]+) +(info|warn|error) +\\[(.+?)\\] - (.*) ~ 2024-05-01T10:00:00,1 WARN [a[1]] - x
          (.*),(.*),(.*),(.*) ~ a,b,,c,d,é
          (.*?)\\Q$@_@$\\E(.*?)\\|\\|(.{2,5})(\\p{IsHan}+) ~ a$@$@_@$b|c||xyz中文
          .*?(?<==)(\\d+)(?!\\d)(&[^&]+)* ~ /a?id=12&b=1&c=2
          """)
  void logPatternsRunOnBytes(String regex, String line) {
    for (int flags : new int[] {0, Pattern.DOTALL, Pattern.DOTALL | Pattern.CASE_INSENSITIVE}) {
      Oracle oracle = new Oracle(regex, flags);
      assertThat(oracle.usesMachine()).isTrue();
      assertThat(oracle.check(line)).isTrue();
      for (int i = 0; i < line.length(); i++) {
        oracle.check(line.substring(0, i) + line.substring(i + 1));
        oracle.check(line.substring(0, i) + "\" 😀" + line.substring(i));
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ~ ",
      textBlock =
          """
          (?:(a)b)*ab ~ abab
          (?:(a))+b|.c ~ ac
          (?:(a)+b|c)* ~ abaab
          (?>(a))b|ac ~ ac
          (?!(a)b)..|ab ~ ab
          (a*)*b ~ aab
          (a|b)\\1 ~ bb
          (?m)^a$ ~ a
          a{2}{3} ~ aa
          """)
  void quirksOfTheJdkAreLeftToIt(String regex, String line) {
    Oracle oracle = new Oracle(regex, 0);
    assertThat(oracle.usesMachine()).isFalse();
    assertThat(oracle.check(line)).isTrue();
  }

  @Test
  void deepAndLargePatternsAreLeftToTheJdk() {
    for (String regex : new String[] {"(".repeat(90) + "a" + ")".repeat(90), "(?:a|b){1,9999}"}) {
      Oracle oracle = new Oracle(regex, 0);
      assertThat(oracle.usesMachine()).isFalse();
      assertThat(oracle.check("a")).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"((?:[^\"\\\\]|\\\\.)*)\"",
        "\"((?:.|\\n)*)\"",
        "\"(.*?)\"",
        "(?m)\"((?:[^\"\\\\]|\\\\.)*)\""
      })
  void longFieldsMatch(String regex) {
    byte[] line = ('"' + "é\\\" x".repeat(20_000) + '"').getBytes(UTF_8);
    ByteMatcher matcher = BytePattern.compile(regex, 0).matcher();
    assertThat(matcher.matches(line, 0, line.length)).isTrue();
    assertThat(matcher.end(1)).isEqualTo(line.length - 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"(a+)+b", "(.*a){20}b", "(?:a|aa)*b", "(.*?)(.*?)(.*?)(.*?)(.*?)a[bc]"})
  void nestedRepeatsFailWithinTheBudget(String regex) {
    byte[] line = "a".repeat(200).getBytes(UTF_8);
    ByteMatcher matcher = BytePattern.compile(regex, 0).matcher();
    assertThat(matcher.matches(line, 0, line.length)).isFalse();
    assertThat(matcher.find(line, 0, 0, line.length)).isFalse();
  }

  @Test
  void rememberedFailuresChangeNoGroup() {
    Oracle oracle = new Oracle("(?:(.*)a(.+?)b(.*)(a|ab)(?=.*b)(.*)c|(.*?)(b+)a(.*))", 0);
    Random random = new Random(1);
    for (int i = 0; i < 30; i++) {
      StringBuilder line = new StringBuilder();
      random.ints(50, 'a', 'c').forEach(line::appendCodePoint);
      assertThat(oracle.check(line.insert(random.nextInt(12), 'c').toString())).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"(.*)(.*)(.*)(.*)(.*)(.*)(.*)\\1b", "(?=(?:a|aa)+?b).*"})
  void aRunawayMatchIsStopped(String regex) {
    byte[] line = ("a".repeat(200) + "b").getBytes(UTF_8);
    ByteMatcher matcher = BytePattern.compile(regex, 0).matcher();
    assertThatThrownBy(() -> matcher.matches(line, 0, 200))
        .isInstanceOf(MatchBudgetException.class)
        .hasMessageContaining("step budget");
    assertThat(matcher.matches(line, 198, 201)).isTrue();
  }

  @Test
  void theStackIsBounded() {
    byte[] line = "a".repeat(3 << 20).getBytes(UTF_8);
    ByteMatcher matcher = BytePattern.compile("(a|.)*.", 0).matcher();
    assertThatThrownBy(() -> matcher.matches(line, 0, line.length))
        .isInstanceOf(MatchBudgetException.class)
        .hasMessageContaining("stack budget");
  }

  @Test
  void aSearchThatBeginsWithARunIsLinear() {
    byte[] line = "a".repeat(4 << 20).getBytes(UTF_8);
    assertThat(BytePattern.compile(".*id=(\\d+)", 0).matcher().find(line, 0, 0, line.length))
        .isFalse();
  }

  @ParameterizedTest
  @CsvSource({"é 12x end, 5", "é 12 en, 8", "é 12 end中, 9", "' x', 0", "é 中, 3"})
  void tellsWhereAMatchStopped(String text, int offset) {
    byte[] line = ("##" + text).getBytes(UTF_8);
    ByteMatcher matcher = BytePattern.compile("(\\S+) (\\d+) end", 0).matcher();
    assertThat(matcher.stoppedAt(line, 2, line.length)).isEqualTo(2 + offset);
  }

  @Test
  void matchingAllocatesNothing() {
    byte[] line = "é b \"c \\\" d\" 12".getBytes(UTF_8);
    ByteMatcher matcher =
        BytePattern.compile("(\\p{L}+) (.*?) \"((?:[^\"\\\\]|\\\\.)*)\"( \\d+)?", 0).matcher();
    assertThat(matcher.matches(line, 0, line.length)).isTrue();
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    int rounds = 100_000;
    for (int i = 0; i < rounds; i++) {
      matcher.matches(line, 0, line.length);
    }
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(rounds);
  }
}
