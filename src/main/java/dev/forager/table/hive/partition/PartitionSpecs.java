package dev.forager.table.hive.partition;

import dev.forager.catalog.Catalog;
import dev.forager.catalog.Tables;
import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.plan.Column;
import dev.forager.plan.TableName;
import dev.forager.plan.ddl.PartitionSpec;
import dev.forager.plan.ddl.PartitionSpec.KeyTerm;
import dev.forager.storage.PartitionNames;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/** Holds a {@code PARTITION (...)} clause against a table's keys. */
public final class PartitionSpecs {
  private static final String ANY_NUMBER = "decimal(38,10)";

  private PartitionSpecs() {}

  /**
   * The values that an INSERT gives to the table's leading keys, in the keys' order and spelled as
   * the metastore holds them. The other keys are dynamic.
   */
  public static List<String> staticValues(PartitionSpec spec, Table table) {
    List<Column> keys = Tables.partitionKeys(table);
    @Nullable String[] values = new String[keys.size()];
    List<Integer> named = new ArrayList<>();
    int lastDynamic = -1;
    for (KeyTerm term : spec.terms()) {
      int index = keyIndex(term, table);
      if (named.contains(index)) {
        throw refusal(term, table, "it is named twice");
      }
      named.add(index);
      if (term.value() != null) {
        values[index] = normalize(term, term.value(), keys.get(index).type(), table);
      } else if (index < lastDynamic) {
        throw refusal(term, table, "the rows give dynamic keys in the table's order");
      } else {
        lastDynamic = index;
      }
    }
    List<String> leading = Arrays.stream(values).takeWhile(Objects::nonNull).toList();
    for (KeyTerm term : spec.terms()) {
      if (term.value() != null && keyIndex(term, table) > leading.size()) {
        throw refusal(
            term, table, keys.get(leading.size()).name() + " comes before it, and has no value");
      }
    }
    return leading;
  }

  /** The values of the one partition that the clause names; none if the table has no keys. */
  public static List<String> allValues(PartitionSpec spec, Table table) {
    List<String> values = staticValues(spec, table);
    if (values.size() < table.getPartitionKeysSize()) {
      throw new UsageException(
          "Cannot tell which partition of %s is meant: give a value for each key, in PARTITION (%s)."
              .formatted(Tables.name(table), keyNames(table)));
    }
    return values;
  }

  /** The one partition that the clause names, which must exist. */
  public static Partition existing(Catalog catalog, PartitionSpec spec, Table table) {
    String name = PartitionNames.name(Tables.partitionKeys(table), allValues(spec, table));
    return catalog.partitions(Tables.name(table), List.of(name)).stream()
        .findFirst()
        .orElseThrow(() -> noPartition(table));
  }

  public static ForagerException noPartition(Table table) {
    return new ForagerException(
        "Cannot find that partition of %s. SHOW PARTITIONS lists those that exist."
            .formatted(Tables.name(table)));
  }

  /**
   * Hive takes an unquoted 08 for the text 8. Where it has made that partition, a second one for
   * the same month would double its rows.
   */
  public static void checkSpelling(Catalog catalog, PartitionSpec spec, TableName name) {
    for (KeyTerm term : spec.terms()) {
      if (!term.number() || term.value() == null || term.operator().matches("[<>]=?")) {
        continue;
      }
      String hives = new BigDecimal(term.value()).toString();
      if (!hives.equals(term.value())) {
        Table table = Tables.require(catalog, name);
        PartitionSpec twin =
            new PartitionSpec(List.of(new KeyTerm(term.key(), "=", hives, false, term.position())));
        if (PartitionValues.isText(table.getPartitionKeys().get(keyIndex(term, table)).getType())
            && !names(catalog, twin, table).isEmpty()) {
          throw new UsageException(
              term.position(),
              "Cannot tell whether %1$s=%2$s means '%2$s' or '%3$s': %4$s has a partition %1$s=%3$s, as Hive names it. Put the value that you mean in quotes."
                  .formatted(Printable.of(term.key()), term.value(), hives, name));
        }
      }
    }
  }

  /** The sorted names of the partitions that match the clause. */
  public static List<String> names(Catalog catalog, PartitionSpec spec, Table table) {
    Predicate<String> matcher = matcher(spec, table);
    List<String> values = new ArrayList<>(Collections.nCopies(table.getPartitionKeysSize(), ""));
    for (KeyTerm term : spec.terms()) {
      int index = keyIndex(term, table);
      // Only a string has one spelling.
      if (term.value() != null
          && term.operator().equals("=")
          && table.getPartitionKeys().get(index).getType().equals("string")) {
        values.set(index, term.value());
      }
    }
    return catalog.partitionNames(Tables.name(table), values).stream().filter(matcher).toList();
  }

  /** Tests a partition's name against every term of the clause that has a value. */
  static Predicate<String> matcher(PartitionSpec spec, Table table) {
    Predicate<List<String>> all = values -> true;
    for (KeyTerm term : spec.terms()) {
      int index = keyIndex(term, table);
      if (term.value() != null) {
        String declared = table.getPartitionKeys().get(index).getType();
        // As in WHERE. By their text, the hours 10 to 23 would be less than 9.
        boolean byNumber =
            term.number() && PartitionValues.isText(declared) && term.operator().matches("[<>]=?");
        String type = byNumber ? ANY_NUMBER : declared;
        String wanted = normalize(term, term.value(), type, table);
        all = all.and(values -> holds(values.get(index), term.operator(), wanted, type));
      }
    }
    Predicate<List<String>> matches = all;
    return name -> matches.test(PartitionNames.values(name));
  }

  private static boolean holds(String stored, String operator, String wanted, String type) {
    // Another tool may have stored 08 for an int key.
    Optional<String> value = PartitionValues.normalize(stored, type);
    boolean equal = value.orElse(stored).equals(wanted);
    if (operator.equals("=") || operator.equals("==")) {
      return equal;
    }
    if (wanted.equals(PartitionNames.DEFAULT_VALUE)) {
      return !equal && (operator.equals("!=") || operator.equals("<>"));
    }
    // Like NULL, the default partition is neither less than a value nor different from it.
    if (value.isEmpty() || stored.equals(PartitionNames.DEFAULT_VALUE)) {
      return false;
    }
    int order = PartitionValues.compare(value.get(), wanted, type);
    return switch (operator) {
      case "<" -> order < 0;
      case "<=" -> order <= 0;
      case ">" -> order > 0;
      case ">=" -> order >= 0;
      default -> order != 0;
    };
  }

  private static String normalize(KeyTerm term, String value, String type, Table table) {
    return PartitionValues.normalize(value, type)
        .orElseThrow(() ->
            refusal(term, table, "'" + Printable.of(value) + "' is not of its type, " + type));
  }

  private static int keyIndex(KeyTerm term, Table table) {
    int index = Tables.partitionKeys(table).stream().map(Column::name).toList().indexOf(term.key());
    if (index < 0) {
      throw refusal(term, table, "there is no such key");
    }
    return index;
  }

  private static UsageException refusal(KeyTerm term, Table table, String cause) {
    return new UsageException(
        term.position(),
        "Cannot use the partition key %s: %s. %s is %s."
            .formatted(
                Printable.of(term.key()),
                cause,
                Tables.name(table),
                table.getPartitionKeysSize() == 0
                    ? "not partitioned"
                    : "partitioned by (" + keyNames(table) + ")"));
  }

  private static String keyNames(Table table) {
    return Tables.partitionKeys(table).stream().map(Column::name).collect(Collectors.joining(", "));
  }
}
