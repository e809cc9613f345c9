package dev.forager.table.hive.partition;

import dev.forager.catalog.Tables;
import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.plan.Bucketing;
import dev.forager.plan.Column;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.metastore.api.Order;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** What the metastore's records and the names of files say of buckets. */
public final class BucketLayouts {
  /** The table property that names the hash function. */
  public static final String VERSION = "bucketing_version";

  /** The names from which both Hive and Trino take a bucket. */
  private static final Pattern FILE = Pattern.compile("0*(\\d{1,9})_\\d.*");

  private static final int DESCENDING = 0;

  private BucketLayouts() {}

  /** How to write the table; null if it has no buckets. It refuses buckets that it cannot keep. */
  public static @Nullable Bucketing of(Table table) {
    Map<String, String> properties = Objects.requireNonNullElse(table.getParameters(), Map.of());
    if (properties.containsKey("spark.sql.sources.schema.numBuckets")
        && !properties
            .getOrDefault("spark.sql.sources.provider", "hive")
            .equalsIgnoreCase("hive")) {
      throw refusal(
          table,
          "it has Spark's buckets, whose hash and file names are not Hive's. Write it with Spark");
    }
    StorageDescriptor storage = table.getSd();
    if (!hasBuckets(storage)) {
      return null;
    }
    String version = properties.getOrDefault(VERSION, "1");
    if (!version.equals("1") && !version.equals("2")) {
      throw refusal(
          table,
          "its bucketing_version is '%s', and Hive has only 1 and 2. Set that property to the one that its files have"
              .formatted(Printable.of(version)));
    }
    return new Bucketing(
        storage.getBucketCols().stream().map(name -> position(table, name)).toList(),
        storage.getNumBuckets(),
        Integer.parseInt(version),
        sortColumns(storage).stream().map(order -> sortColumn(table, order)).toList());
  }

  /**
   * Equal for two tables or partitions whose files have the same buckets and order; empty for none.
   */
  public static String layout(StorageDescriptor storage) {
    if (!hasBuckets(storage)) {
      return "";
    }
    List<String> order =
        sortColumns(storage).stream().map(each -> each.getCol() + " " + each.getOrder()).toList();
    return (storage.getNumBuckets() + " " + storage.getBucketCols() + order)
        .toLowerCase(Locale.ROOT);
  }

  /** The bucket that other engines take a file of this name to hold. */
  public static OptionalInt ofFile(String name) {
    Matcher matcher = FILE.matcher(name);
    return matcher.matches()
        ? OptionalInt.of(Integer.parseInt(matcher.group(1)))
        : OptionalInt.empty();
  }

  private static boolean hasBuckets(StorageDescriptor storage) {
    return storage.getNumBuckets() > 0 && storage.getBucketColsSize() > 0;
  }

  private static List<Order> sortColumns(StorageDescriptor storage) {
    return Objects.requireNonNullElse(storage.getSortCols(), List.of());
  }

  /** The metastore has no word on NULLs, and Hive writes them as the lowest values. */
  private static Bucketing.SortColumn sortColumn(Table table, Order order) {
    boolean descending = order.getOrder() == DESCENDING;
    return new Bucketing.SortColumn(position(table, order.getCol()), descending, !descending);
  }

  private static int position(Table table, String name) {
    List<Column> columns = Tables.columns(table.getSd().getCols());
    for (int i = 0; i < columns.size(); i++) {
      if (columns.get(i).name().equalsIgnoreCase(name)) {
        return i;
      }
    }
    throw refusal(
        table,
        "it is clustered or sorted by %s, which is not one of its columns. Create it anew"
            .formatted(Printable.of(name)));
  }

  private static ForagerException refusal(Table table, String reason) {
    return new ForagerException("Cannot write %s: %s.".formatted(Tables.name(table), reason));
  }
}
