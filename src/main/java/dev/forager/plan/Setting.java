package dev.forager.plan;

import static dev.forager.plan.Setting.Trait.REMEDY;
import static dev.forager.plan.Setting.Trait.TABLE_ONLY;

import com.google.common.collect.ImmutableSet;
import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The registry of settings: all of Forager's own, and those of Hive's that users come to it for.
 * The check of names, the defaults and the manual's table all come from here.
 */
public enum Setting {
  ALLOW_EMPTY(
      "forager.allow.empty",
      "false",
      "commits.md",
      "whether an overwrite may replace data with no rows, or with very few",
      REMEDY),
  BAD_LINES(
      "forager.bad.lines",
      "reject",
      "bad-lines.md",
      "what becomes of a line that does not fit: `reject`, `fail` or `null`"),
  COMMENT_PREFIX(
      "forager.comment.prefix", null, "files.md", "the text that begins a line to be skipped"),
  CREATED_BY(
      "forager.created.by",
      null,
      "tables.md",
      "the load that created a table, as Forager notes it",
      TABLE_ONLY),
  FIELD_COUNT(
      "forager.field.count",
      "exact",
      "formats.md",
      "whether a line needs the `exact` number of fields, or `any`"),
  FIELD_LEAST(
      "forager.field.least",
      null,
      "formats.md",
      "the fewest fields that a line may have; by default, all"),
  INCREMENTAL(
      "forager.incremental",
      "false",
      "incremental.md",
      "whether a load reads only what earlier loads did not"),
  INCREMENTAL_CONTINUE(
      "forager.incremental.continue",
      "false",
      "incremental.md",
      "whether an incremental load goes on after a change that would stop it",
      REMEDY),
  INCREMENTAL_EDITED(
      "forager.incremental.edited",
      "hold",
      "incremental.md",
      "what becomes of a file whose loaded lines have changed",
      REMEDY),
  INCREMENTAL_NAME(
      "forager.incremental.name",
      null,
      "incremental.md",
      "a name that keeps apart two incremental loads of one target"),
  INCREMENTAL_WAIT(
      "forager.incremental.wait",
      "600",
      "incremental.md",
      "the seconds without a change after which a file counts as finished",
      REMEDY),
  JSON_KEEP_CASE(
      "forager.json.keep.case",
      "false",
      "formats.md",
      "whether the keys of a JSON map keep their case",
      TABLE_ONLY),
  LOOKUP_MAX_BYTES(
      "forager.lookup.max.bytes",
      null,
      "queries.md#joins",
      "the largest side of a join that is sent whole to every task, by the size of its files; by default, a share of the heap",
      REMEDY),
  REJECT_LIMIT(
      "forager.reject.limit",
      null,
      "bad-lines.md#limits",
      "the share of lines that may be rejected, in place of the two default rules",
      REMEDY),
  TASK_MEMORY(
      "forager.task.max.bytes",
      null,
      "queries.md#memory-and-disk",
      "the memory for the rows that a task's operators keep; by default, a share of the heap",
      REMEDY),
  TRANSFORM_TIMEOUT(
      "forager.transform.timeout",
      "600",
      "functions.md",
      "the seconds for which a script may neither read nor write",
      REMEDY),
  PRINT_HEADER(
      "hive.cli.print.header",
      "false",
      "command-line.md",
      "whether a `SELECT` prints its column names first",
      REMEDY),
  NULLS_LAST(
      "hive.default.nulls.last",
      "true",
      "queries.md",
      "whether NULL sorts as the greatest value, and not as the least"),
  COMPRESS_OUTPUT(
      "hive.exec.compress.output",
      "false",
      "writing.md",
      "whether text and SequenceFile targets are compressed"),
  MAX_PARTITIONS(
      "hive.exec.max.dynamic.partitions",
      "1000",
      "writing.md",
      "the most partitions that one insert may make",
      REMEDY),
  TIME_ZONE(
      "hive.local.time.zone",
      "LOCAL",
      "functions.md",
      "the time zone, also on workers; `LOCAL` is the launching JVM's"),
  RECORD_DELIMITER(
      "textinputformat.record.delimiter",
      null,
      "files.md",
      "the text that ends a record; by default, any line end");

  public enum Trait {
    /** It is how a failed try gets its remedy, so a retry may change it. */
    REMEDY,
    /** It stands in a table's properties, and {@code SET} does not reach it. */
    TABLE_ONLY
  }

  private static final String OWN = "forager.";

  private final String key;
  private final @Nullable String fallback;
  private final String page;
  private final String meaning;
  private final ImmutableSet<Trait> traits;

  Setting(String key, @Nullable String fallback, String page, String meaning, Trait... traits) {
    this.key = key;
    this.fallback = fallback;
    this.page = page;
    this.meaning = meaning;
    this.traits = ImmutableSet.copyOf(traits);
  }

  public static Optional<Setting> named(String key) {
    return Arrays.stream(values()).filter(setting -> setting.key.equals(key)).findFirst();
  }

  /** Refuses a mistyped name of Forager's own, which would otherwise do nothing in silence. */
  public static void checkName(String key) {
    if (key.toLowerCase(Locale.ROOT).startsWith(OWN) && named(key).isEmpty()) {
      String known =
          Arrays.stream(values())
              .filter(setting -> setting.key.startsWith(OWN) && !setting.is(TABLE_ONLY))
              .map(Setting::key)
              .collect(Collectors.joining(", "));
      throw new UsageException(
          "There is no setting %s. Forager's own are: %s.".formatted(Printable.of(key), known));
    }
  }

  /** Refuses a {@code SET} that is wrong whatever follows it. */
  public static void checkSet(String key, String value) {
    checkName(key);
    if (named(key).filter(setting -> setting.is(TABLE_ONLY)).isPresent()) {
      throw new UsageException("Cannot SET " + key + ": it belongs in the table's TBLPROPERTIES.");
    }
    Settings one = Settings.NONE.with(key, value);
    BadLines.of(one);
    one.timeZone();
  }

  public String key() {
    return key;
  }

  /** The value while it is not set. Without one, its reader works out what to do. */
  public Optional<String> fallback() {
    return Optional.ofNullable(fallback);
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** Its line in the manual's table. */
  String manualRow() {
    return "| [`%s`](%s) | %s | %s%s |"
        .formatted(
            key,
            page,
            fallback == null ? "" : "`" + fallback + "`",
            meaning,
            is(TABLE_ONLY) ? "; only a table's property" : "");
  }

  /** The key, as messages name a setting. */
  @Override
  public String toString() {
    return key;
  }
}
