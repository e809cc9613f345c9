package dev.forager.exec.builtin;

import dev.forager.exec.builtin.text.Digests;
import dev.forager.exec.builtin.text.JsonPath;
import dev.forager.exec.builtin.text.Like;
import dev.forager.exec.builtin.text.ParseUrl;
import dev.forager.exec.builtin.text.RegexReplace;
import dev.forager.exec.builtin.text.Regexes;
import dev.forager.exec.builtin.text.SplitFunction;
import dev.forager.exec.builtin.text.Texts;
import dev.forager.exec.builtin.time.Days;
import dev.forager.exec.builtin.time.Times;
import dev.forager.exec.kernel.RowFunction;
import dev.forager.plan.Settings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The table of Hive's functions that have a version here: the fewest and the most arguments that
 * the version reads, and its names. A call with any other number of arguments is Hive's.
 */
public enum NativeFunction {
  COMPARISON(2, 2, "=", "==", "!=", "<>", "<", "<=", ">", ">="),
  IN(2, Integer.MAX_VALUE, "in"),
  NOT(1, 1, "not", "!"),
  NULL_TEST(1, 1, "isnull", "isnotnull"),
  ARITHMETIC(2, 2, "+", "-", "*", "/", "%", "div"),
  NEGATIVE(1, 1, "negative"),
  INDEX(2, 2, "index"),
  SIZE(1, 1, "size"),
  LOWER(1, 1, "lower", "lcase"),
  UPPER(1, 1, "upper", "ucase"),
  LENGTH(1, 1, "length"),
  TRIM(1, 1, "trim"),
  INSTR(2, 2, "instr"),
  REPLACE(3, 3, "replace"),
  CONCAT(1, Integer.MAX_VALUE, "concat"),
  CONCAT_WS(2, Integer.MAX_VALUE, "concat_ws"),
  SUBSTRING(2, 3, "substr", "substring", "mid"),
  MD5(1, 1, "md5"),
  SHA1(1, 1, "sha", "sha1"),
  SHA2(2, 2, "sha2"),
  LIKE(2, 2, "like"),
  SPLIT(2, 2, "split"),
  RLIKE(2, 2, "rlike", "regexp"),
  REGEXP_EXTRACT(2, 3, "regexp_extract"),
  REGEXP_REPLACE(3, 3, "regexp_replace"),
  PARSE_URL(2, 3, "parse_url"),
  GET_JSON_OBJECT(2, 2, "get_json_object"),
  UNIX_TIMESTAMP(1, 2, "unix_timestamp", "to_unix_timestamp"),
  FROM_UNIXTIME(1, 2, "from_unixtime"),
  DATE_FORMAT(2, 2, "date_format"),
  TO_DATE(1, 1, "to_date"),
  TIME_PART(1, 1, "year", "month", "day", "dayofmonth", "hour", "minute", "second"),
  ZONE_SHIFT(2, 2, "from_utc_timestamp", "to_utc_timestamp"),
  DATE_ADD(2, 2, "date_add"),
  DATE_SUB(2, 2, "date_sub"),
  DATEDIFF(2, 2, "datediff");

  private final int fewest;
  private final int most;

  @SuppressWarnings("ImmutableEnumChecker") // List.of cannot be changed.
  private final List<String> names;

  NativeFunction(int fewest, int most, String... names) {
    this.fewest = fewest;
    this.most = most;
    this.names = List.of(names);
  }

  public List<String> names() {
    return names;
  }

  /** A function for the call's ordinary values, or null if there is none for such arguments. */
  public static @Nullable RowFunction of(Call call, Settings settings) {
    for (NativeFunction each : values()) {
      if (each.names.contains(call.name())
          && each.fewest <= call.size()
          && call.size() <= each.most) {
        return each.function(call, settings);
      }
    }
    return null;
  }

  private @Nullable RowFunction function(Call call, Settings settings) {
    return switch (this) {
      case COMPARISON -> Predicates.comparison(call);
      case IN -> Predicates.in(call);
      case NOT -> Predicates.not(call);
      case NULL_TEST -> Predicates.nullTest(call);
      case ARITHMETIC, NEGATIVE -> Arithmetic.of(call);
      case INDEX -> Containers.element(call);
      case SIZE -> Containers.size(call);
      case LOWER -> Texts.shiftCase(call, 'A', 'a');
      case UPPER -> Texts.shiftCase(call, 'a', 'A');
      case LENGTH -> Texts.length(call);
      case TRIM -> Texts.trim(call);
      case INSTR -> Texts.position(call);
      case REPLACE -> Texts.replace(call);
      case CONCAT -> Texts.concat(call);
      case CONCAT_WS -> Texts.concatWithSeparator(call);
      case SUBSTRING -> Texts.substring(call);
      case MD5 -> Digests.of(call, "MD5");
      case SHA1 -> Digests.of(call, "SHA-1");
      case SHA2 -> Digests.sha2(call);
      case LIKE -> Like.of(call);
      case SPLIT -> SplitFunction.of(call);
      case RLIKE -> Regexes.find(call, settings);
      case REGEXP_EXTRACT -> Regexes.extract(call);
      case REGEXP_REPLACE -> RegexReplace.of(call);
      case PARSE_URL -> ParseUrl.of(call);
      case GET_JSON_OBJECT -> JsonPath.of(call);
      case UNIX_TIMESTAMP -> Times.unixTimestamp(call, settings);
      case FROM_UNIXTIME -> Times.fromUnixTime(call, settings);
      case DATE_FORMAT -> Times.dateFormat(call, settings);
      case TO_DATE -> Casts.of(call.type(0), call.type(), settings);
      case TIME_PART -> Times.part(call);
      case ZONE_SHIFT -> Times.shiftZone(call);
      case DATE_ADD -> Days.add(call, 1);
      case DATE_SUB -> Days.add(call, -1);
      case DATEDIFF -> Days.difference(call);
    };
  }
}
