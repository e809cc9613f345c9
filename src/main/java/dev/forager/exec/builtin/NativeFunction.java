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
import dev.forager.exec.call.KernelCall;
import dev.forager.exec.kernel.RowFunction;
import dev.forager.plan.Settings;
import org.jspecify.annotations.Nullable;

/**
 * The version here of one of Hive's functions, with the fewest and the most arguments that it
 * reads. A call with any other number of arguments is Hive's.
 */
public record NativeFunction(int fewest, int most, Maker maker) {
  private static final int ANY = Integer.MAX_VALUE;

  /** Makes a function for a call's ordinary values, or null if there is none for such arguments. */
  public interface Maker {
    @Nullable RowFunction make(KernelCall call);
  }

  /** What the function's {@link Maker} gives, if there is one for the call. */
  public static @Nullable RowFunction of(KernelCall call, Settings settings) {
    NativeFunction function = named(call.name(), settings);
    return function != null && function.fewest <= call.size() && call.size() <= function.most
        ? function.maker.make(call)
        : null;
  }

  /** The table. As a switch, it loads only the classes of the functions that a script calls. */
  public static @Nullable NativeFunction named(String name, Settings settings) {
    return switch (name) {
      case "=", "==", "!=", "<>", "<", "<=", ">", ">=" ->
          new NativeFunction(2, 2, Predicates::comparison);
      case "in" -> new NativeFunction(2, ANY, Predicates::in);
      case "not", "!" -> new NativeFunction(1, 1, Predicates::not);
      case "isnull", "isnotnull" -> new NativeFunction(1, 1, Predicates::nullTest);
      case "+", "-", "*", "/", "%", "div" -> new NativeFunction(2, 2, Arithmetic::of);
      case "negative" -> new NativeFunction(1, 1, Arithmetic::of);
      case "index" -> new NativeFunction(2, 2, Containers::element);
      case "size" -> new NativeFunction(1, 1, Containers::size);
      case "lower", "lcase" -> new NativeFunction(1, 1, call -> Texts.shiftCase(call, 'A', 'a'));
      case "upper", "ucase" -> new NativeFunction(1, 1, call -> Texts.shiftCase(call, 'a', 'A'));
      case "length" -> new NativeFunction(1, 1, Texts::length);
      case "trim" -> new NativeFunction(1, 1, Texts::trim);
      case "instr" -> new NativeFunction(2, 2, Texts::position);
      case "replace" -> new NativeFunction(3, 3, Texts::replace);
      case "concat" -> new NativeFunction(1, ANY, Texts::concat);
      case "concat_ws" -> new NativeFunction(2, ANY, Texts::concatWithSeparator);
      case "substr", "substring", "mid" -> new NativeFunction(2, 3, Texts::substring);
      case "md5" -> new NativeFunction(1, 1, call -> Digests.of(call, "MD5"));
      case "sha", "sha1" -> new NativeFunction(1, 1, call -> Digests.of(call, "SHA-1"));
      case "sha2" -> new NativeFunction(2, 2, Digests::sha2);
      case "like" -> new NativeFunction(2, 2, Like::of);
      case "split" -> new NativeFunction(2, 2, SplitFunction::of);
      case "rlike", "regexp" -> new NativeFunction(2, 2, call -> Regexes.find(call, settings));
      case "regexp_extract" -> new NativeFunction(2, 3, Regexes::extract);
      case "regexp_replace" -> new NativeFunction(3, 3, RegexReplace::of);
      case "parse_url" -> new NativeFunction(2, 3, ParseUrl::of);
      case "get_json_object" -> new NativeFunction(2, 2, JsonPath::of);
      case "unix_timestamp", "to_unix_timestamp" ->
          new NativeFunction(1, 2, call -> Times.unixTimestamp(call, settings));
      case "from_unixtime" -> new NativeFunction(1, 2, call -> Times.fromUnixTime(call, settings));
      case "date_format" -> new NativeFunction(2, 2, call -> Times.dateFormat(call, settings));
      case "to_date" ->
          new NativeFunction(1, 1, call -> Casts.of(call.type(0), call.type(), settings));
      case "year", "month", "day", "dayofmonth", "hour", "minute", "second" ->
          new NativeFunction(1, 1, Times::part);
      case "from_utc_timestamp", "to_utc_timestamp" -> new NativeFunction(2, 2, Times::shiftZone);
      case "date_add" -> new NativeFunction(2, 2, call -> Days.add(call, 1));
      case "date_sub" -> new NativeFunction(2, 2, call -> Days.add(call, -1));
      case "datediff" -> new NativeFunction(2, 2, Days::difference);
      default -> null;
    };
  }
}
