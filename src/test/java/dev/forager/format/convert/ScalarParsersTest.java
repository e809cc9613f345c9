package dev.forager.format.convert;

import static dev.forager.format.TestTable.SIMPLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.error.UsageException;
import dev.forager.format.FieldParser;
import dev.forager.format.TestTable;
import dev.forager.plan.Column;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.vector.Vectors;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScalarParsersTest {
  private static String read(String type, String text, String... properties) {
    return TestTable.of(SIMPLE, "c " + type, properties).read(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int            | +012                            | 12
          int            | ' 12 '                          | 12
          int            | 12.00                           | 12
          int            | -2147483648                     | -2147483648
          int            | 12.7                            | !column c: not an int
          int            | 1e3                             | !column c: not an int
          int            | 1 2                             | !column c: not an int
          int            | １２                            | !column c: not an int
          int            | 3000000000                      | !column c: out of range for int
          tinyint        | 128                             | !column c: out of range for tinyint
          bigint         | -9223372036854775808            | -9223372036854775808
          bigint         | 9223372036854775808             | !column c: out of range for bigint
          bigint         | 18446744073709551617            | !column c: out of range for bigint
          double         | -.5e1                           | -5.0
          double         | NaN                             | NaN
          double         | -inf                            | -Infinity
          double         | 1.5d                            | !column c: not a double
          float          | 1e39                            | !column c: out of range for float
          decimal(5,2)   | 1.005                           | 1.01
          decimal(5,2)   | -1.005                          | -1.01
          decimal(5,2)   | 1e2                             | 100.00
          decimal(5,2)   | 999.995                         | !column c: out of range for decimal(5,2)
          decimal(5,2)   | 1,5                             | !column c: not a decimal(5,2)
          decimal(30,1)  | 12345678901234567890123.45      | 12345678901234567890123.5
          boolean        | ' TRUE'                         | true
          boolean        | yes                             | !column c: not a boolean
          boolean        | 1                               | !column c: not a boolean
          date           | 2020/1/2                        | 2020-01-02
          date           | 20200102                        | 2020-01-02
          date           | 2020-01-02T23:04:05-08:00       | 2020-01-02
          date           | 2020-01-02x                     | !column c: not a date
          date           | 2021-02-29                      | !column c: not a date
          date           | 2020-01/02                      | !column c: not a date
          date           | 20-01-02                        | !column c: not a date
          date           | 0000-00-00                      | !column c: not a date
          timestamp      | 2020-01-02                      | 2020-01-02 00:00:00
          timestamp      | 2020/01/02 3:04                 | 2020-01-02 03:04:00
          timestamp      | 2020-01-02T03:04:05.001Z        | 2020-01-02 03:04:05.001
          timestamp      | 2020-01-02 03:04:05,5           | 2020-01-02 03:04:05.5
          timestamp      | 2020-01-02 03:04:05+08:00       | 2020-01-01 19:04:05
          timestamp      | 2020-01-02 03:04:05 -0130       | 2020-01-02 04:34:05
          timestamp      | 20200102T030405Z                | 2020-01-02 03:04:05
          timestamp      | 1969-12-31 23:59:59.5           | 1969-12-31 23:59:59.5
          timestamp      | 2020-01-02 03:04:05.1234567890  | 2020-01-02 03:04:05.123456789
          timestamp      | 2020-01-02 03:04:05.1234567891  | !column c: not a timestamp
          timestamp      | 2020-01-02 10                   | 2020-01-02 10:00:00
          timestamp      | 2020-01-02T10+02                | 2020-01-02 08:00:00
          timestamp      | 2020-01-02-04:30:00.5           | 2020-01-02 04:30:00.5
          timestamp      | 2020-01-02-04:30                | !column c: not a timestamp
          timestamp      | 2020-01-02+04:30                | !column c: not a timestamp
          timestamp      | 2020-01-02 10-15                | !column c: not a timestamp
          timestamp      | 2020-01-02 1015                 | !column c: not a timestamp
          timestamp      | 2020-01-02 24:00:00             | !column c: not a timestamp
          timestamp      | 2020-01-02 03:04:05 CST         | !column c: not a timestamp
          timestamp      | 1475912701                      | !column c: not a timestamp
          varchar(3)     | 中文😀                          | 中文😀
          varchar(3)     | abcd                            | !column c: too long for varchar(3)
          char(2)        | 'ab   '                         | ab
          binary         | aGk=                            | hi
          binary         | hi!                             | hi!
          """)
  void convertsOrNamesTheFault(String type, String text, String expected) {
    assertThat(read(type, text)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " ", "-", "\\N", "null", "NULL", " - "})
  void theSpellingsOfNullHoldOutsideStrings(String text) {
    for (String type : List.of("int", "double", "decimal(5,2)", "boolean", "date", "timestamp")) {
      assertThat(read(type, text)).isEqualTo("NULL");
    }
    TestTable strings = TestTable.of(SIMPLE, "c string", "serialization.null.format=none");
    assertThat(strings.read(text)).isEqualTo(text);
    assertThat(strings.batch().cols[0].noNulls).isTrue();
  }

  @Test
  void shortBooleansNeedHivesSetting() {
    TestTable table = TestTable.of(SIMPLE, "c boolean").set(ScalarParsers.SHORT_BOOLEANS, "true");
    assertThat(Stream.of("1", "T", "0", "f", "2").map(table::read))
        .containsExactly("true", "true", "false", "false", "!column c: not a boolean");
  }

  @Test
  void anOffsetIsConvertedToTheSessionsZoneAndAWallClockIsLeftAlone() {
    TestTable table =
        TestTable.of(SIMPLE, "c timestamp", "timestamp.formats=dd/MMM/yyyy:HH:mm:ss Z")
            .set(Setting.TIME_ZONE.key(), "America/Los_Angeles");
    assertThat(table.read("2020-07-01T12:00:00Z")).isEqualTo("2020-07-01 05:00:00");
    assertThat(table.read("01/jan/2020:20:00:00 +0800")).isEqualTo("2020-01-01 04:00:00");
    assertThat(table.read("2016-03-13 02:30:00")).isEqualTo("2016-03-13 02:30:00");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          yyyy-dd-MM HH:mm:ss         | 2020-01-02 03:04:05           | 2020-02-01 03:04:05
          dd.MM.yyyy,MM.dd.yyyy       | 01.02.2020                    | 2020-02-01 00:00:00
          dd.MM.yyyy,MM.dd.yyyy       | 01.13.2020                    | 2020-01-13 00:00:00
          dd.MM.yyyy                  | 30.02.2020                    | !column c: not a timestamp
          dd.MM.yyyy                  | 01.02.2020 x                  | !column c: not a timestamp
          MMM d\\, yy h:mm a          | Aug 3, 15 1:02 PM             | 2015-08-03 13:02:00
          MMM d HH:mm:ss              | Aug 3 01:02:03                | 1970-08-03 01:02:03
          yyyyMMddHH                  | 2020010203                    | 2020-01-02 03:00:00
          rfc1123                     | Tue, 3 Jun 2008 11:05:30 GMT  | 2008-06-03 11:05:30
          millis                      | 1475912715001                 | 2016-10-08 07:45:15.001
          millis                      | -1.5                          | 1969-12-31 23:59:59.9985
          millis                      | 1475912715001000              | !column c: not a timestamp
          """)
  void timestampFormatsComeFirst(String formats, String text, String expected) {
    assertThat(read("timestamp", text, "timestamp.formats=" + formats)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"YYYY-MM-dd", "yyyy-MM-dd hh:mm", "yyyy-bb"})
  void aPatternThatCannotGiveTheTimeIsRefused(String pattern) {
    assertThatThrownBy(() -> read("timestamp", "", "timestamp.formats=" + pattern))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(pattern);
  }

  @Test
  void aFieldParserCopiesWhenAskedTo() {
    BytesColumnVector vector =
        (BytesColumnVector) Vectors.create(new Column("c", "string").typeInfo());
    FieldParser parser =
        ScalarParsers.of(Settings.NONE).scalar("c", new Column("c", "string").typeInfo(), vector);
    byte[] bytes = "\\N".getBytes(UTF_8);
    assertThat(parser.parseCopy(bytes, 0, 2, 0)).isNull();
    bytes[0] = 'x';
    assertThat(vector.toString(0)).isEqualTo("\\N");
  }

  @Test
  void numbersEqualTheJdks() {
    Random random = new Random(1);
    TestTable doubles = TestTable.of(SIMPLE, "c double");
    TestTable floats = TestTable.of(SIMPLE, "c float");
    TestTable longs = TestTable.of(SIMPLE, "c bigint");
    TestTable narrow = TestTable.of(SIMPLE, "c decimal(18,4)");
    TestTable wide = TestTable.of(SIMPLE, "c decimal(22,9)");
    for (int i = 0; i < 20_000; i++) {
      String whole = (random.nextBoolean() ? "-" : "") + digits(random, i % 2 == 0 ? 5 : 21);
      String text =
          whole + "." + digits(random, 12) + (i % 7 == 0 ? "e" + random.nextInt(-20, 9) : "");
      assertThat(doubles.read(text)).as(text).isEqualTo(Double.valueOf(text).toString());
      assertThat(floats.read(text)).as(text).isEqualTo(Float.valueOf(text).toString());
      assertDecimal(narrow, text, 18, 4);
      assertDecimal(wide, text, 22, 9);
      BigInteger exact = new BigInteger(whole);
      assertThat(longs.read(whole))
          .isEqualTo(
              exact.bitLength() < 64 ? exact.toString() : "!column c: out of range for bigint");
    }
  }

  @Test
  void timesEqualTheJdks() {
    Random random = new Random(2);
    ZoneId zone = ZoneId.of("Europe/Berlin");
    TestTable table =
        TestTable.of(SIMPLE, "c timestamp").set(Setting.TIME_ZONE.key(), zone.getId());
    TimestampColumnVector vector = (TimestampColumnVector) table.batch().cols[0];
    for (int i = 0; i < 10_000; i++) {
      OffsetDateTime time =
          Instant.ofEpochSecond(
                  random.nextLong(-60_000_000_000L, 250_000_000_000L),
                  (long) random.nextInt(3) * random.nextInt(500_000_000))
              .atOffset(ZoneOffset.ofTotalSeconds(random.nextInt(-48, 48) * 900));
      boolean zoned = random.nextBoolean();
      LocalDateTime local =
          (zoned ? time.atZoneSameInstant(zone).toOffsetDateTime() : time).toLocalDateTime();
      assertThat(table.fault(zoned ? time.toString() : local.toString())).isNull();
      assertThat(vector.time[0]).isEqualTo(local.toInstant(ZoneOffset.UTC).toEpochMilli());
      assertThat(vector.nanos[0]).isEqualTo(local.get(ChronoField.NANO_OF_SECOND));
    }
  }

  private static void assertDecimal(TestTable table, String text, int precision, int scale) {
    BigDecimal rounded = new BigDecimal(text).setScale(scale, RoundingMode.HALF_UP);
    assertThat(table.read(text))
        .as(text)
        .isEqualTo(
            rounded.precision() <= precision
                ? rounded.toPlainString()
                : "!column c: out of range for decimal(%d,%d)".formatted(precision, scale));
  }

  private static String digits(Random random, int most) {
    return random
        .ints(random.nextInt(most) + 1, 0, 10)
        .mapToObj(Integer::toString)
        .collect(Collectors.joining());
  }
}
