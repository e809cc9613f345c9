package dev.forager.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.error.UsageException;
import dev.forager.exec.expression.Functions;
import dev.forager.plan.Column;
import dev.forager.plan.Environment;
import dev.forager.plan.Relation;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.plan.expression.Expression;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What Hive's row evaluator cannot vouch for: corrections, the session, and messages. */
class ExpressionsTest {
  /** Each row is computed from a column and from a constant, which take different paths in Hive. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          cast(s as timestamp); 2020-01-02T03:04:05.001Z; 2020-01-02 11:04:05.001
          cast(s as timestamp); 2020-01-02 03:04:05-01:00; 2020-01-02 12:04:05
          cast(s as timestamp); 2020-01-02 03:04:05 Europe/Paris; 2020-01-02 10:04:05
          cast(s as timestamp); 2020-01-02 03:04; 2020-01-02 03:04:00
          cast(s as timestamp); 2020-01-02 03:04:05.1234567891; 2020-01-02 03:04:05.123456789
          cast(s as timestamp); 2020-1-2; 2020-01-02 00:00:00
          cast(s as timestamp); 2020-01-02 25:00:00; NULL
          cast(s as timestamp); 2020-02-30 01:00:00; NULL
          cast(s as timestamp); 20200102; NULL
          cast(s as timestamp); 2012-02-11-04:30:00; 2012-02-11 04:30:00
          cast(s as timestamp); 2012-02-11-04:30:00Z; 2012-02-11 12:30:00
          cast(s as timestamp); 2012-02-11-04:30; NULL
          cast(s as timestamp); 2012-02-11-04; NULL
          cast(s as timestamp); 2012-02-11+02:00; 2012-02-11 00:00:00
          cast(s as timestamp); 2012-02-11 Europe/Paris; 2012-02-11 00:00:00
          cast(s as timestamp); 2015-04-08 10; 2015-04-08 10:00:00
          cast(s as timestamp); 2015-04-08T10Z; 2015-04-08 18:00:00
          cast(s as timestamp); 2015-04-08 10-15; NULL
          cast(s as timestamp); 2015-04-08 24; NULL
          date_format(s, 'dd HH'); 2015-04-08 10; 08 10
          from_utc_timestamp(s, 'UTC+8'); 2020-01-02 03:04:05; 2020-01-02 11:04:05
          from_utc_timestamp(s, 'utc'); 2020-01-02 03:04:05; 2020-01-02 03:04:05
          to_utc_timestamp(s, '-03:30'); 2020-01-02 03:04:05; 2020-01-02 06:34:05
          from_unixtime(cast(s as bigint), 'dd'); 253402300799; 01
          instr(s, 'a', 2); abcabc; 4
          regexp_extract(s, '(\\d+)'); odd 12; 12
          regexp_extract(s, '(\\\\d+)\\.'); 1x2.; 2
          regexp_extract(s, concat('(\\d', '+)')); odd 12; 12
          regexp_extract(s, '\\[([^\\]]*)\\]'); a [b] c; b
          regexp_replace(s, '\\s+', '\\d'); a  sb; adsb
          regexp_replace(s, '\\\\Q\\$\\\\E\\d', '-'); a$1; a-
          regexp_replace(s, '\\t|\\b|\\001|\\u0041', '-'); bA; b-
          regexp_replace(s, 'x[\\b]', '-'); xb; xb
          s rlike '^\\w+$'; abc; true
          s not regexp '(a)\\1'; aa; false
          split(s, '\\|'); a|b; ["a","b"]
          split(s, '\\\\\\|'); a|b; ["a","b"]
          split(s, '.'); a.b; ["a","b"]
          split(s, '|'); a|b; ["a","b"]
          split(s, '||'); a|b||c; ["a|b","c"]
          split(s, ' | '); a b | c; ["a b","c"]
          split(s, '$@_@$'); a$@_@$b; ["a","b"]
          split(s, '^'); a^b; ["a","b"]
          split(s, ',|:'); a,b:c; ["a","b","c"]
          split(s, ', *'); a,b,  c; ["a","b","c"]
          split(s, '.b'); xabc; ["x","c"]
          str_to_map(s, '|', '$'); a$1|b$2; {"a":"1","b":"2"}
          hour(s); 2020-01-02T03:04:05Z; 11
          hour(s); 03:04:05; 3
          date_format(s, 'HH:mm'); 2020-01-02T03:04:05Z; 11:04
          timestamp '2020-01-02 11:04:05' = s; 2020-01-02T03:04:05Z; true
          timestamp '2020-01-02 11:04:05' in (s); 2020-01-02T03:04:05Z; true
          date_format(s, "YYYY-MM-dd 'Y'"); 2019-12-31; 2019-12-31 Y
          from_unixtime(cast(s as int), 'YYYYMMdd'); 1577750400; 20191231
          unix_timestamp(s, 'yyyy-MM-dd HH:mm:ss'); 2016-02-30 00:00:00; NULL
          unix_timestamp(s, 'yyyy-MM-dd HH:mm:ss'); 1970-01-01 24:00:00; 57600
          unix_timestamp(s, 'YYYY-MM-dd hh:mm'); 1970-01-01 13:00; 18000
          unix_timestamp('1970-01-02', s); yyyy-MM-dd; 57600
          cast(s as int); ` 12 `; 12
          cast(cast(s as bigint) as int); 3000000000; NULL
          cast(cast(s as double) as int); 3e9; NULL
          cast(cast(s as double) as bigint); NaN; NULL
          7 div if(rand() < 2, cast(s as int), 1); 0; NULL
          cast(s as int) between null and 1; 5; false
          substr(s, 3, 1); 中文😀x; 😀
          get_json_object(s, '$.中'); {"中":1}; 1
          array(named_struct('n', s), null).n; a; ["a",null]
          """)
  void givesTheRightAnswerWhereHiveDoesNot(String expression, String text, String expected) {
    try (Functions functions =
        Sql.open(Sql.environment(Map.of(Setting.TIME_ZONE.key(), "+08:00")))) {
      String constant =
          expression.replaceAll("(?<!\\\\)\\bs\\b", Matcher.quoteReplacement("'" + text + "'"));
      Relation select = Sql.select(functions, Sql.scan(0, "s string"), expression, constant);
      assertThat(Sql.run(functions, select, Sql.each(text)))
          .containsExactly(expected + "|" + expected);
    }
  }

  @Test
  void anOffsetHoldsInTheHourThatIsRepeated() {
    try (Functions functions =
        Sql.open(Sql.environment(Map.of(Setting.TIME_ZONE.key(), "America/New_York")))) {
      Relation select =
          Sql.select(
              functions,
              Sql.scan(0, "s string"),
              "unix_timestamp(s, 'dd/MMM/yyyy:HH:mm Z')",
              "unix_timestamp(s, 'd/MMM/yyyy:H:mm Z')");
      assertThat(Sql.run(functions, select, Sql.each("07/Nov/2021:01:00 -0500")))
          .containsExactly("1636264800|1636264800");
    }
  }

  @Test
  void theSessionSuppliesTheTimeTheUserAndTheDatabase() {
    Settings settings = Settings.NONE.with(Setting.TIME_ZONE, "Asia/Tokyo");
    Environment environment =
        new Environment(
            settings, List.of(), List.of(), Map.of(), "logs", "etl", Instant.ofEpochSecond(80_000));
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    try (Functions functions = Sql.open(environment)) {
      Relation select =
          Sql.select(
              functions,
              Sql.scan(0, ""),
              "current_date",
              "current_timestamp",
              "unix_timestamp()",
              "upper(current_user())",
              "logged_in_user()",
              "current_database()");
      assertThat(Sql.run(functions, select, List.of(Sql.row())))
          .containsExactly("1970-01-02|1970-01-02 07:13:20|80000|ETL|etl|logs");
    }
    assertThat(SessionState.get()).isNull();
    assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(loader);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          upper(nope(s)); Cannot find the function nope.
          upper(from_unixtime(s)); Cannot compute from_unixtime(s), where s is string: The function from_unixtime takes only
          substr(tags, 1) = s; Cannot compute substr(tags, 1), where tags is array<string>: the function does not take
          s.x; Cannot compute s.x, where s is string: . Operator is only supported on struct
          s[0]; Cannot compute s[0], where s is string: [] not valid on non-collection types
          n = s; Cannot compute n = s, where n is bigint, s is string: comparing these types may lose digits
          regexp_extract(s, '('); Cannot compute regexp_extract: the regex ( is wrong: Unclosed group
          split(s, '['); Cannot compute split(s, '['), where s is string: the regex [ is wrong
          regexp_extract(s, 'a'); Cannot compute regexp_extract: the regex a has no group 1.
          unix_timestamp(s, 'bad'); Cannot compute unix_timestamp: the pattern bad is wrong (Unknown pattern letter: b)
          2147483647 + 1; Cannot compute +: 2147483647 + 1 does not fit in int. CAST an operand to BIGINT.
          s rlike '\\bcat\\b'; Cannot tell what \\b means in the regex '\\bcat\\b'. Write \\\\b
          regexp_replace(s, '(a)', '<\\1>'); Cannot tell what \\1 means in the replacement '<\\1>'. Write $1
          split(s, ',|.'); Cannot split at ',|.': in a regex, a dot is any character.
          from_utc_timestamp(s, 'Asia/Shangai'); Cannot find the time zone 'Asia/Shangai'.
          from_unixtime(1475912715001); Cannot compute from_unixtime: 1475912715001 seconds is outside the years 0 to 9999. For milliseconds, write x div 1000.
          from_unixtime(1475912715001, 'EEE'); Cannot compute from_unixtime: 1475912715001 seconds
          size(explode(tags)); Cannot compute explode(tags), where tags is array<string>: UDTF
          get_splits(s, 1); Cannot call get_splits: it works only inside a Hive server.
          cast(s as timestamp with local time zone); Cannot use TIMESTAMP WITH LOCAL TIME ZONE
          """)
  void refusesAWrongExpressionInTheUsersTerms(String text, String message) {
    List<Column> input = Sql.columns("s string, n bigint, tags array<string>");
    try (Functions functions = Sql.open(Sql.UTC)) {
      assertThatThrownBy(() -> Sql.typed(functions, text, input))
          .isInstanceOf(UsageException.class)
          .hasMessageStartingWith(message)
          .hasMessageNotContaining("\n");
    }
  }

  @Test
  void takesLongListsAndDeepExpressionsUpToALimit() {
    String list =
        IntStream.range(0, 5000).mapToObj(i -> "'" + i + "'").collect(Collectors.joining(","));
    Relation scan = Sql.scan(0, "s string, i int");
    try (Functions functions = Sql.open(Sql.UTC)) {
      Relation select =
          Sql.select(functions, scan, "s in (" + list + ")", "i" + " + 1".repeat(399));
      assertThat(Sql.run(functions, select, List.of(Sql.row("4999", 1), Sql.row("5000", null))))
          .containsExactly("true|400", "false|NULL");
      assertThatThrownBy(() -> Sql.select(functions, scan, "i" + " + 1".repeat(400)))
          .hasMessageContaining("over 400 levels deep");
    }
  }

  @Test
  void convertsNestedValuesForAnInsert() {
    List<Object> value =
        List.of(Sql.row("2020-01-02T03:04:05Z", Map.of(1, "1.25")), Sql.row(null, null));
    assertThat(
            convert(
                "array<struct<a:string,b:map<int,string>>>",
                "array<struct<x:timestamp,y:map<string,decimal(3,1)>>>",
                value))
        .containsExactly(
            "[{\"x\":\"2020-01-02 03:04:05\",\"y\":{\"1\":1.3}},{\"x\":null,\"y\":null}]");
    assertThat(convert("void", "array<int>", null)).containsExactly("NULL");
    assertThat(convert("string", "int", "abc")).containsExactly("NULL");
  }

  @Test
  void anInsertRefusesWhatItCannotConvert() {
    assertThatThrownBy(() -> convert("bigint", "int", 3_000_000_000L))
        .hasMessageStartingWith("Cannot compute v as int: 3000000000 does not fit.");
    assertThatThrownBy(() -> convert("double", "decimal(3,1)", 100.0))
        .hasMessageContaining("100.0 does not fit");
    assertThatThrownBy(() -> convert("array<int>", "string", null))
        .isInstanceOf(UsageException.class)
        .hasMessage("Cannot convert v from array<int> to string.");
    assertThatThrownBy(() -> convert("int", "date", null)).isInstanceOf(UsageException.class);
    assertThatThrownBy(() -> convert("timestamp", "bigint", null))
        .hasMessageContaining("prohibited");
  }

  @Test
  void anInsertCutsNothingButSpacesOffAText() {
    assertThat(convert("string", "varchar(3)", "中文😀")).containsExactly("中文😀");
    assertThat(convert("string", "varchar(3)", "ab    ")).containsExactly("ab ");
    assertThat(convert("string", "char(3)", "ab    ")).containsExactly("ab ");
    assertThat(convert("decimal(3,2)", "varchar(4)", HiveDecimal.create("1.5")))
        .containsExactly("1.50");
    assertThat(convert("double", "varchar(3)", 1.5)).containsExactly("1.5");
    assertThatThrownBy(() -> convert("string", "varchar(3)", "ab c"))
        .hasMessageStartingWith("Cannot compute v as varchar(3): 'ab c' is too long.");
    assertThatThrownBy(() -> convert("int", "char(3)", 1234))
        .hasMessageContaining("'1234' is too long");
    assertThatThrownBy(() -> convert("array<string>", "array<varchar(1)>", List.of("a", "bc")))
        .hasMessageContaining("'bc' is too long");
  }

  /** The values are those of {@code CREATE TABLE AS} on Hive 4.0.1, and of its plain SELECT. */
  @ParameterizedTest
  @CsvSource({
    "true, 2020-01-02 03:04:05.678, 1.577934245678E9|1.5779342E9|1577934245|NULL|1577934245.678|true",
    "true, 1969-12-31 23:59:58.5, -1.5|-1.5|-2|-2|-1.500|true",
    "true, 1970-01-01 00:00:00, 0.0|0.0|0|0|0.000|false",
    "false, 2020-01-02 03:04:05.678, 1.577905445E9|1.5779054E9|1577905445|NULL|1577934245.678|true"
  })
  void aTimestampBecomesANumberAsInHivesJobs(String vectorized, String time, String expected) {
    Environment environment =
        Sql.environment(
            Map.of(
                Setting.TIME_ZONE.key(),
                "Asia/Shanghai",
                "hive.strict.timestamp.conversion",
                "false",
                "hive.vectorized.execution.enabled",
                vectorized));
    try (Functions functions = Sql.open(environment)) {
      String[] casts =
          Stream.of("double", "float", "bigint", "smallint", "decimal(20,3)", "boolean")
              .map(type -> "cast(ts as " + type + ")")
              .toArray(String[]::new);
      Relation select = Sql.select(functions, Sql.scan(0, "ts timestamp"), casts);
      assertThat(Sql.run(functions, select, Sql.each(Timestamp.valueOf(time))))
          .containsExactly(expected);
    }
  }

  @Test
  void tellsTheKindsOfFunctionsApart() {
    Functions.warmUp();
    assertThat(Stream.of("Lower", "nope").map(Functions::isBuiltIn)).containsExactly(true, false);
    try (Functions functions = Sql.open(Sql.UTC)) {
      assertThat(
              Stream.of("count", "row_number", "lower", "explode", "nope")
                  .map(functions::isAggregate))
          .containsExactly(true, true, false, false, false);
      assertThat(Stream.of("EXPLODE", "lower", "nope").map(functions::isTableFunction))
          .containsExactly(true, false, false);
      assertThat(functions.commonType("int", "double")).contains("double");
      assertThat(functions.commonType("void", "array<int>")).contains("array<int>");
      assertThat(functions.commonType("int", "array<int>")).isEmpty();
    }
  }

  /**
   * Hive's jars come without their dependencies, so one call of each family shows what is missing.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          xpath_string('<a>b</a>', 'a'); b
          json_read('{"a":1}', 'struct<a:int>').a; 1
          st_astext(st_point(1, 2)); POINT (1 2)
          levenshtein('ab', 'ac'); 1
          soundex('Miller'); M460
          initcap('ab c'); Ab C
          sha2('', 256) like 'e3b0%'; true
          mask('Ab1'); Xxn
          length(mask_hash('a')); 64
          base64(aes_decrypt(aes_encrypt('a', '0123456789abcdef'), '0123456789abcdef')); YQ==
          add_months('2020-01-31', 1); 2020-02-29
          months_between('2020-03-01', '2020-01-01'); 2.0
          floor_day(timestamp '2020-01-02 03:04:05'); 2020-01-02 00:00:00
          cast('02.01.2020' as date format 'dd.mm.yyyy'); 2020-01-02
          reflect('java.net.URLDecoder', 'decode', 'a%2Fb', 'UTF-8'); a/b
          format_number(1234.5, 1); 1,234.5
          sentences('A b.')[0][1]; b
          array_distinct(array(1, 1)); [1]
          factorial(4) + conv('f', 16, 10); 39.0
          'ab' like any ('x', 'a%'); true
          (1, 'a') in ((1, 'a'), (2, 'b')); true
          trim(both 'x' from 'xax'); a
          extract(year from date '2020-01-02'); 2020
          url_decode('a%2Fb'); a/b
          """)
  void theOtherBuiltInFunctionsRun(String expression, String expected) {
    try (Functions functions = Sql.open(Sql.UTC)) {
      Relation select = Sql.select(functions, Sql.scan(0, ""), expression);
      assertThat(Sql.run(functions, select, List.of(Sql.row()))).containsExactly(expected);
    }
  }

  private static List<String> convert(String from, String to, Object value) {
    try (Functions functions = Sql.open(Sql.UTC)) {
      Expression convert = new Expression.Convert(new Expression.Input(0, from), to);
      Relation project = Sql.project(Sql.scan(0, "v " + from), List.of(convert));
      return Sql.run(functions, project, List.of(Sql.row(value)));
    }
  }
}
