package dev.forager.query.function;

import dev.forager.plan.Settings;
import dev.forager.query.kernel.RowFunction;
import org.jspecify.annotations.Nullable;

/** The table of Hive's functions that have a version here. */
public final class Shortcuts {
  private Shortcuts() {}

  /** A function for the call's ordinary values, or null if there is none for such arguments. */
  public static @Nullable RowFunction of(Call call, Settings settings) {
    return switch (call.name()) {
      case "=", "==", "!=", "<>", "<", "<=", ">", ">=" -> Predicates.comparison(call);
      case "in" -> Predicates.in(call);
      case "not", "!" -> Predicates.not(call);
      case "isnull", "isnotnull" -> Predicates.nullTest(call);
      case "+", "-", "*", "/", "%", "div", "negative" -> Arithmetic.of(call);
      case "index" -> Containers.element(call);
      case "size" -> Containers.size(call);
      case "lower", "lcase" -> Texts.shiftCase(call, 'A', 'a');
      case "upper", "ucase" -> Texts.shiftCase(call, 'a', 'A');
      case "length" -> Texts.length(call);
      case "trim" -> Texts.trim(call);
      case "instr" -> Texts.position(call);
      case "replace" -> Texts.replace(call);
      case "concat" -> Texts.concat(call);
      case "concat_ws" -> Texts.concatWithSeparator(call);
      case "substr", "substring", "mid" -> Texts.substring(call);
      case "md5" -> Digests.of(call, "MD5");
      case "sha", "sha1" -> Digests.of(call, "SHA-1");
      case "sha2" -> Digests.sha2(call);
      case "like" -> Like.of(call);
      case "split" -> Split.of(call);
      case "rlike", "regexp" -> Regexes.find(call, settings);
      case "regexp_extract" -> Regexes.extract(call);
      case "regexp_replace" -> RegexReplace.of(call);
      case "parse_url" -> ParseUrl.of(call);
      case "get_json_object" -> JsonPath.of(call);
      case "unix_timestamp", "to_unix_timestamp" -> Times.unixTimestamp(call, settings);
      case "from_unixtime" -> Times.fromUnixTime(call, settings);
      case "date_format" -> Times.dateFormat(call, settings);
      case "to_date" -> Casts.of(call.type(0), call.type(), settings);
      case "year", "month", "day", "dayofmonth", "hour", "minute", "second" -> Times.part(call);
      case "from_utc_timestamp", "to_utc_timestamp" -> Times.shiftZone(call);
      case "date_add" -> Days.add(call, 1);
      case "date_sub" -> Days.add(call, -1);
      case "datediff" -> Days.difference(call);
      default -> null;
    };
  }
}
