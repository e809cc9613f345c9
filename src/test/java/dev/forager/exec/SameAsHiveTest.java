package dev.forager.exec;

import static dev.forager.exec.FunctionOracle.assertAgrees;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.exec.expression.Functions;
import dev.forager.plan.Column;
import dev.forager.plan.Environment;
import dev.forager.plan.Relation;
import dev.forager.plan.Setting;
import dev.forager.vector.RandomValues;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded values through Forager's kernels and through Hive's row evaluator. */
class SameAsHiveTest {
  private static final int ROWS = 1200;
  private static final String TYPED =
      "b boolean, y tinyint, i int, j int, l bigint, f float, d double, e double, p decimal(9,2),"
          + " q decimal(7,3), big decimal(30,2), s string, t string, v varchar(3), c char(3), dt date,"
          + " ts timestamp, us timestamp, a array<string>, m map<string,int>,"
          + " r struct<x:int,z:array<string>>, rs array<struct<x:int,n:string>>";

  private static final List<List<Object>> TYPED_ROWS = typedRows();

  private final Random random = new Random(7);

  @Test
  void comparisons() {
    List<String> pairs =
        List.of(
            "i j",
            "i l",
            "y 1",
            "i d",
            "d e",
            "f d",
            "f 0.1",
            "p q",
            "p i",
            "p 0.01",
            "p big",
            "p d",
            "s t",
            "s 'a'",
            "s v",
            "c s",
            "c v",
            "c 'a'",
            "s i",
            "s 1.5D",
            "b true",
            "ts us",
            "dt ts",
            "dt '1970-01-02'",
            "ts '1970-01-01 00:00:01'",
            "i null",
            "l 1.5");
    for (String operator : List.of("=", "<>", "<", ">=")) {
      onTypes(
          pairs.stream()
              .map(pair -> pair.replaceFirst(" ", " " + operator + " "))
              .toArray(String[]::new));
    }
    onTypes("i <= j", "i > j", "i != j", "i == j", "s <=> t", "a = a", "i is distinct from j");
  }

  @Test
  void logicAndChoices() {
    onTypes(
        "b and i > 0",
        "b or i > 0 or s = 'a'",
        "not b",
        "not (b and null)",
        "b or null",
        "s is null",
        "r is not null",
        "b is not true",
        "i in (0, 1, 127)",
        "l not in (1, -1)",
        "s in ('a', '')",
        "s in ('a', null)",
        "i in (j, 1)",
        "d in (0.1, 0)",
        "i between 0 and 127",
        "s not between 'A' and 'b'",
        "if(b, i, l)",
        "if(b, s, i)",
        "if(b, a, null)",
        "if(null, p, q)",
        "if(b, r, r)",
        "case when i > 0 then s when j > 0 then v end",
        "case when b then p when i = 0 then 1.5 else d end",
        "case y when 0 then 'none' when 1 then s else t end",
        "case s when 'a' then 1 when t then 2 end",
        "coalesce(s, t, 'x')",
        "nvl(i, l)",
        "coalesce(null, p, i)",
        "nullif(i, j)",
        "if(upper(s) = 'A', upper(s), concat(upper(s), '!'))");
  }

  @Test
  void arithmetic() {
    onTypes(
        "cast(i as bigint) + j",
        "cast(i as bigint) * j",
        "y - 1",
        "i % j",
        "l % y",
        "i div 7",
        "-cast(y as int)",
        "i / j",
        "d + e",
        "d * i",
        "l - d",
        "d / e",
        "f + f",
        "d % e",
        "p + q",
        "p - i",
        "p * q",
        "p * i",
        "p * l",
        "p / q",
        "p + big",
        "p * 1.5",
        "s + 1",
        "round(d, 1)",
        "abs(p)");
  }

  @Test
  void casts() {
    for (String type :
        List.of("string", "double", "decimal(12,3)", "decimal(4,1)", "boolean", "varchar(2)")) {
      onTypes(
          Stream.of("y", "l", "f", "d", "p", "big", "s", "v", "c")
              .map(column -> "cast(" + column + " as " + type + ")")
              .toArray(String[]::new));
    }
    onTypes(
        "cast(i as bigint)",
        "cast(p as int)",
        "cast(d % 100 as int)",
        "cast(ts as date)",
        "to_date(ts)",
        "cast(dt as timestamp)",
        "cast(dt as string)",
        "cast(ts as string)",
        "cast(s as binary)",
        "cast(s as char(2))");
    onTexts(
        List.of(
            "0",
            "1",
            "9",
            "12",
            "999",
            "2147483648",
            "9223372036854775807",
            ".",
            ".",
            "-",
            "+",
            " ",
            "e",
            "5"),
        4,
        "cast(s as int)",
        "cast(s as tinyint)",
        "cast(s as bigint)",
        "cast(s as double)",
        "cast(s as decimal(5,2))",
        "cast(s as decimal(18,0))");
  }

  @Test
  void nestedValues() {
    onTypes(
        "a[0]",
        "a[y]",
        "m['a']",
        "m[s]",
        "size(a)",
        "size(m)",
        "r.x",
        "r.z[1]",
        "rs[0].n",
        "array(s)",
        "array(i, l)",
        "map('k', d)",
        "named_struct('One', s, 'two', a).one",
        "struct(i)",
        "array('x', 'y')[y]",
        "sort_array(a)",
        "map_keys(m)",
        "array_contains(a, 'a')",
        "concat_ws('-', a)",
        "str_to_map(s)");
  }

  @Test
  void strings() {
    onTypes(
        "lower(s)",
        "upper(s)",
        "upper(v)",
        "length(s)",
        "length(c)",
        "trim(s)",
        "concat(s, t)",
        "concat(s, l, '-')",
        "concat(i, p)",
        "concat(v, c)",
        "concat_ws('::', s, t, 'x')",
        "md5(s)",
        "sha1(s)",
        "sha2(s, 224)",
        "sha2(s, 512)",
        "sha2(s, 0)",
        "sha2(s, 7)",
        "lpad(s, 5, 'x')",
        "instr(s, 'a')",
        "repeat(s, 300)",
        "hash(s, i, ts, big, d)");
    List<String> letters = List.of("a", "b", "Z", " ", "中", "é", "%", "_", "\n", "[", "@");
    onTexts(
        letters,
        6,
        "lower(s)",
        "upper(s)",
        "instr(s, 'b')",
        "instr(s, '中a')",
        "replace(s, 'a', '中')",
        "replace(s, 'aa', '')",
        "substr(s, 2)",
        "substr(s, 0, 2)",
        "substr(s, -2, 1)",
        "substr(s, 3, 0)",
        "substring(s, length(s) - 3, 2)",
        "substr(s, -9, 8)",
        "substr(s, 2, -1)",
        "substr(s, 2L, 3000000000)");
    for (int i = 0; i < 40; i++) {
      String pattern = text(List.of("a", "b", "中", "%", "%", "_", "[", "\\%"), 4);
      onTexts(letters, 4, "s like '" + pattern + "'");
    }
  }

  @Test
  void regexes() {
    List<String> letters = List.of("a", "b", "ab", "1", "22", " ", ",", "|", "中", ".");
    for (String regex :
        List.of(
            " ",
            ",",
            "ab",
            "中",
            "\\|",
            "\\.",
            "a|",
            ".a",
            "",
            "\\s+",
            "[ ,]",
            "a*",
            "^a",
            // The oracle runs on this JDK too, whose plain boundary knows only ASCII.
            "(?U:\\b)",
            "(a)|(b)",
            "(\\d+)(,)?",
            "(?<=a)b",
            "b$",
            "\\Ga",
            "(?i)(A)(.*?)1")) {
      String literal = "'" + regex.replace("\\", "\\\\") + "'";
      onTexts(
          letters,
          7,
          "split(s, " + literal + ")",
          "s rlike " + literal,
          "regexp_extract(s, " + literal + ", 0)",
          "regexp_replace(s, " + literal + ", '<$0\\\\$>')");
    }
    onTexts(
        letters,
        7,
        "split(s, ' ')[1]",
        "regexp_extract(s, '(a)|(b)')",
        "regexp_extract(s, '(\\\\d+)(,)?', 2)",
        "regexp_replace(s, '(a)|(b)', '$2中$1')",
        "regexp_replace(s, '(a)', '$11')",
        "regexp_replace(s, 'a', '')");
  }

  @Test
  void urls() {
    List<String> starts =
        List.of(
            "http://",
            "https://a.com",
            "http://A-1.b",
            "HTTP://a",
            "ftp://a",
            " http://a",
            "\"http://a",
            "url:http://a",
            "",
            "-");
    List<String> pieces =
        List.of(
            "/", "/p", "?", "?k=1", "&k=", "&xk=2", "#", ":", ":80", "@", " ", "中", "/../", "[",
            "a", "=", "123456");
    List<List<Object>> rows = rows(() -> pick(starts) + text(pieces, 5), 4 * ROWS);
    for (String part :
        List.of(
            "HOST", "PATH", "QUERY", "REF", "PROTOCOL", "FILE", "AUTHORITY", "USERINFO", "host")) {
      assertAgrees(Sql.UTC, "s string", rows, "parse_url(s, '" + part + "')");
    }
    assertAgrees(
        Sql.UTC,
        "s string",
        rows,
        "parse_url(s, 'QUERY', 'k')",
        "parse_url(s, 'QUERY', '.k')",
        "parse_url(s, 'HOST', 'k')");
  }

  @Test
  void jsonPaths() {
    List<List<Object>> rows = rows(() -> damaged(jsonObject(3), "{}[]\",: x"), ROWS);
    for (String path :
        List.of("$.a", "$.a.b", "$.a[0]", "$.b[1].a", "$.a[0][1]", "$.a-b", "$.a[*]", "$", "$.A")) {
      assertAgrees(Sql.UTC, "s string", rows, "get_json_object(s, '" + path + "')");
    }
    List<List<Object>> any = rows(() -> damaged(json(3), "{}[]\",: x"), ROWS);
    for (String path : List.of("$[0]", "$[1].a", "$[0][1]", "$[0].a[0]")) {
      assertAgrees(Sql.UTC, "s string", any, "get_json_object(s, '" + path + "')");
    }
  }

  /** With a key that is given twice, the function is Hive's own. */
  @Test
  void jsonTuples() {
    List<List<Object>> rows = rows(() -> damaged(jsonObject(3), "{}[]\",: x"), ROWS);
    try (Functions functions = Sql.open(Sql.UTC)) {
      Relation texts = Sql.scan(0, "s string");
      Relation ours = Sql.lateral(functions, texts, false, "json_tuple", "s", "'b'", "'a'");
      Relation twice = Sql.lateral(functions, texts, false, "json_tuple", "s", "'b'", "'a'", "'a'");
      Relation hives = Sql.select(functions, twice, "s", "c0", "c1");
      assertThat(Sql.run(functions, ours, rows)).isEqualTo(Sql.run(functions, hives, rows));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTC", "America/New_York", "Asia/Kathmandu"})
  void times(String zone) {
    Environment environment = Sql.environment(Map.of(Setting.TIME_ZONE.key(), zone));
    List<List<Object>> rows = new ArrayList<>();
    for (int i = 0; i < ROWS; i++) {
      long second = instant();
      rows.add(
          Sql.row(
              second,
              Timestamp.ofEpochSecond(second, i % 2 * 987_654_321),
              Date.ofEpochMilli(second * 1000)));
    }
    assertAgrees(
        environment,
        "l bigint, ts timestamp, dt date",
        rows,
        "from_unixtime(l)",
        "from_unixtime(l * 10, 'yyyy-MM-dd')",
        "from_unixtime(l, \"dd/MMM/yyyy'T'HHmm\")",
        "from_unixtime(l, 'EEE d Z')",
        "from_unixtime(l, 'YYYY-ww')",
        "date_format(ts, 'yyyyMMdd HH:mm:ss.SSS')",
        "date_format(dt, 'yyyy年MM')",
        "date_format(dt, 'MM/dd HH')",
        "date_format(ts, 'ss.SSSSSS')",
        "unix_timestamp(ts)",
        "unix_timestamp(dt)",
        "year(ts)",
        "month(dt)",
        "day(ts)",
        "hour(ts)",
        "minute(ts)",
        "second(ts)",
        "hour(dt)",
        "date_add(dt, 1)",
        "date_sub(ts, second(ts))",
        "date_add(cast(ts as string), 400)",
        "datediff(ts, '2021-03-14')",
        "datediff(dt, cast(ts as string))",
        "from_utc_timestamp(ts, 'America/New_York')",
        "to_utc_timestamp(ts, 'America/New_York')",
        "from_utc_timestamp(ts, 'PST')",
        "to_utc_timestamp(ts, 'GMT+8')",
        "from_utc_timestamp(dt, 'Europe/Amsterdam')",
        "to_utc_timestamp(ts, 'Asia/Shanghai')",
        "hour(cast(ts as string))",
        "ts + interval '1' day",
        "ts - dt");
  }

  /**
   * The days stop at 28, and the zone has no summer time, since there Forager differs on purpose.
   */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "dd/MMM/yyyy:HH:mm:ss Z",
        "yyyy-MM-dd HH:mm:ss",
        "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
        "yyyyMMdd",
        "yyyyMMddHH",
        "yyyy-MM-dd'T'HH:mm:ss.SSSSSSX",
        "MMM d yyyy h:mm a",
        "yyyy-MM",
        "yyyy-MM-dd Z",
        "yyyy-MM-dd mm"
      })
  void parsedTimes(String pattern) {
    DateTimeFormatter formatter = DateTimeFormatter.ofPattern(pattern, Locale.US);
    Supplier<String> time =
        () ->
            Instant.ofEpochSecond(instant())
                .atOffset(ZoneOffset.ofTotalSeconds(1800 * random.nextInt(-2, 3)))
                .withDayOfMonth(random.nextInt(1, 9))
                .format(formatter);
    assertAgrees(
        Sql.environment(Map.of(Setting.TIME_ZONE.key(), "+05:45")),
        "s string",
        rows(() -> damaged(time.get(), "069 -tx"), ROWS),
        "unix_timestamp(s, \"" + pattern + "\")",
        "unix_timestamp(s)",
        "to_date(s)",
        "year(s)",
        "day(s)",
        "date_sub(s, 31)",
        "datediff('2000-01-01 12:00:00', s)",
        "cast(s as date)");
  }

  @Test
  void wallClockTimesAroundSummerTime() {
    DateTimeFormatter formatter =
        DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss").withZone(ZoneOffset.UTC);
    List<List<Object>> rows = rows(() -> formatter.format(Instant.ofEpochSecond(instant())), ROWS);
    for (String formatting : List.of("DATETIME", "SIMPLE")) {
      assertAgrees(
          Sql.environment(
              Map.of(
                  Setting.TIME_ZONE.key(),
                  "America/New_York",
                  "hive.datetime.formatter",
                  formatting)),
          "s string",
          rows,
          "unix_timestamp(s)",
          "unix_timestamp(s, 'yyyy-MM-dd HH:mm:ss')",
          "cast(s as timestamp)",
          "date_format(s, 'yyyy-MM-dd HH')");
    }
  }

  private static List<List<Object>> typedRows() {
    RandomValues values = new RandomValues(3);
    List<TypeInfo> types = Sql.columns(TYPED).stream().map(Column::typeInfo).toList();
    return Stream.generate(() -> types.stream().map(values::next).toList()).limit(ROWS).toList();
  }

  private static void onTypes(String... expressions) {
    List<Column> columns = Sql.columns(TYPED);
    for (String expression : expressions) {
      // Only the columns that the expression names, which keeps the oracle quick.
      int[] used =
          IntStream.range(0, columns.size())
              .filter(i ->
                  Pattern.compile("\\b" + columns.get(i).name() + "\\b").matcher(expression).find())
              .toArray();
      assertAgrees(
          Sql.UTC,
          Arrays.stream(used)
              .mapToObj(columns::get)
              .map(c -> c.name() + " " + c.type())
              .collect(Collectors.joining(", ")),
          TYPED_ROWS.stream().map(row -> Arrays.stream(used).mapToObj(row::get).toList()).toList(),
          expression);
    }
  }

  private void onTexts(List<String> pieces, int most, String... expressions) {
    assertAgrees(Sql.UTC, "s string", rows(() -> text(pieces, most), ROWS), expressions);
  }

  private List<List<Object>> rows(Supplier<String> text, int count) {
    return Sql.each(
        Stream.generate(() -> random.nextInt(30) == 0 ? null : text.get()).limit(count).toArray());
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String text(List<String> pieces, int most) {
    return Stream.generate(() -> pick(pieces))
        .limit(random.nextInt(most + 1))
        .collect(Collectors.joining());
  }

  /** One text in four has a character changed, added or removed. */
  private String damaged(String text, String characters) {
    if (random.nextInt(4) > 0) {
      return text;
    }
    int at = random.nextInt(text.length());
    String inserted =
        random.nextInt(4) == 0 ? "" : "" + characters.charAt(random.nextInt(characters.length()));
    return text.substring(0, at) + inserted + text.substring(at + random.nextInt(2));
  }

  /** Near New York's changes of 2021, near 1970, or anywhere from 1811 to 2128. */
  private long instant() {
    long[] centres = {1_615_705_200, 1_636_264_800, 0};
    int choice = random.nextInt(centres.length + 1);
    return choice < centres.length
        ? centres[choice] + random.nextInt(-30_000, 30_000)
        : random.nextLong(-5_000_000_000L, 5_000_000_000L);
  }

  private String jsonObject(int depth) {
    return Stream.generate(
            () -> "\"" + pick(List.of("a", "a", "b", "a-b", "\\u0061")) + "\": " + json(depth - 1))
        .limit(random.nextInt(4))
        .collect(Collectors.joining(",", "{", "}"));
  }

  private String json(int depth) {
    return switch (depth <= 0 ? 0 : random.nextInt(3)) {
      case 0 ->
          pick(
              List.of(
                  "1",
                  "-0",
                  "2.50",
                  "1e3",
                  "12345678901234567890",
                  "null",
                  "true",
                  "\"\"",
                  "\"中\\n\\q\""));
      case 1 -> jsonObject(depth);
      default ->
          Stream.generate(() -> json(depth - 1))
              .limit(random.nextInt(4))
              .collect(Collectors.joining(",", "[", "]"));
    };
  }
}
