package dev.forager.catalog;

import static dev.forager.catalog.SampleTables.createIn;
import static dev.forager.catalog.SampleTables.owned;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.error.ForagerException;
import dev.forager.plan.TableName;
import dev.forager.storage.PartitionNames;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.FunctionType;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.PrincipalType;
import org.apache.hadoop.hive.metastore.api.ResourceType;
import org.apache.hadoop.hive.metastore.api.ResourceUri;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What every catalog does, whatever lies behind it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class CatalogContract {
  public Catalog catalog;

  public static TableName named(String table) {
    return new TableName("default", table);
  }

  private static Map<String, String> statistics(int rows) {
    return new HashMap<>(
        Map.of(
            "numFiles",
            "2",
            "totalSize",
            "7" + rows,
            "numRows",
            "" + rows,
            "COLUMN_STATS_ACCURATE",
            "{\"BASIC_STATS\":\"true\"}"));
  }

  @Test
  void createsListsAndDropsDatabases() {
    Database database = new Database("logs", "所有日志", null, new HashMap<>());
    catalog.createDatabase(database);
    assertThatThrownBy(() -> catalog.createDatabase(database))
        .isInstanceOf(NameTakenException.class);
    assertThat(catalog.databaseNames()).contains("default", "logs").isSorted();
    assertThat(catalog.database("logs").orElseThrow().getDescription()).isEqualTo("所有日志");
    assertThat(catalog.database("logs").orElseThrow().getLocationUri()).endsWith("/logs.db");

    catalog.createTable(owned(new TableName("logs", "b")));
    catalog.createTable(owned(new TableName("logs", "a")));
    assertThat(catalog.tableNames("logs")).containsExactly("a", "b");
    catalog.dropTable(new TableName("logs", "a"));
    catalog.dropTable(new TableName("logs", "b"));
    assertThat(catalog.tableNames("logs")).isEmpty();

    catalog.dropDatabase("logs");
    assertThat(catalog.database("logs")).isEmpty();
    assertThat(catalog.databaseNames()).doesNotContain("logs");
  }

  @Test
  void tellsAMissingTableFromAMissingDatabase() {
    assertThatThrownBy(() -> Tables.require(catalog, named("absent")))
        .hasMessageContaining("table default.absent");
    assertThatThrownBy(() -> Tables.require(catalog, new TableName("absent", "t")))
        .hasMessageContaining("database absent");
  }

  @Test
  void keepsATableAsGiven() {
    Table table = owned(named("kept"));
    String wide =
        IntStream.range(0, 100)
            .mapToObj(i -> "field" + i + ":string")
            .collect(Collectors.joining(",", "struct<", ">"));
    table.getSd().addToCols(new FieldSchema("wide", wide, "注释"));
    Map<String, String> properties =
        Map.of("field.delim", "\u0001", "empty", "", "input.regex", "(\\S+) ".repeat(500));
    table.getSd().getSerdeInfo().getParameters().putAll(properties);
    Table before = table.deepCopy();

    Table stored = createIn(catalog, table);

    assertThat(table).isEqualTo(before);
    assertThat(stored.getSd().getCols()).isEqualTo(table.getSd().getCols());
    assertThat(Tables.descriptor(stored).properties()).containsAllEntriesOf(properties);
    assertThat(Tables.ownsFiles(stored)).isTrue();
    assertThatThrownBy(() -> catalog.createTable(table))
        .isInstanceOf(NameTakenException.class)
        .hasMessageContaining("default.kept");
  }

  @Test
  void storesATablesStatisticsAsGiven() {
    Table table = owned(named("counted"));
    table.getParameters().putAll(statistics(3));
    Table stored = createIn(catalog, table);
    assertThat(stored.getParameters()).containsAllEntriesOf(statistics(3));

    stored.getParameters().putAll(statistics(5));
    catalog.alterTable(stored);
    assertThat(Tables.require(catalog, named("counted")).getParameters())
        .containsAllEntriesOf(statistics(5));
  }

  @Test
  void addsAltersAndDropsManyPartitions() {
    TableName name = named("many");
    Table table = createIn(catalog, owned(name, "k"));
    List<Partition> added = new ArrayList<>();
    for (int i = 0; i < 310; i++) {
      Partition partition = Tables.newPartition(table, List.of("p" + i));
      partition.setParameters(statistics(i));
      added.add(partition);
    }
    catalog.addPartitions(name, added);
    List<String> names = catalog.partitionNames(name);
    assertThat(names).hasSize(310).isSorted();
    List<Partition> stored = catalog.partitions(name, names);
    assertThat(stored)
        .hasSize(310)
        .allSatisfy(each ->
            assertThat(each.getParameters())
                .containsAllEntriesOf(
                    statistics(Integer.parseInt(each.getValues().get(0).substring(1)))));

    stored.forEach(each -> each.setParameters(statistics(9)));
    catalog.alterPartitions(name, stored);
    assertThat(catalog.partitions(name, names))
        .hasSize(310)
        .allSatisfy(each -> assertThat(each.getParameters()).containsAllEntriesOf(statistics(9)));

    catalog.dropPartition(name, List.of("p7"));
    assertThat(catalog.partitions(name, List.of("k=p7", "k=p8")))
        .extracting(Partition::getValues)
        .containsExactly(List.of("p8"));
    assertThatThrownBy(() -> catalog.addPartitions(name, added.subList(0, 1)))
        .isInstanceOf(NameTakenException.class);
    assertThatThrownBy(() -> catalog.dropPartition(name, List.of("p7")))
        .isInstanceOf(ForagerException.class);
  }

  @Test
  void keepsOddPartitionValuesApart() {
    TableName name = named("odd");
    Table table = createIn(catalog, owned(name, "k", "j"));
    List<List<String>> values =
        List.of("a/b", "a=b", "a:b", "%2F", "A", "a", "a ", "'", "..", "中", "_").stream()
            .map(value -> List.of(value, PartitionNames.DEFAULT_VALUE))
            .toList();
    catalog.addPartitions(
        name, values.stream().map(each -> Tables.newPartition(table, each)).toList());

    assertThat(SampleTables.source(catalog, table).parts())
        .extracting(part -> part.values())
        .containsExactlyInAnyOrderElementsOf(values);
  }

  @Test
  void findsPartitionsByTheValuesOfSomeKeys() {
    TableName name = named("found");
    Table table = createIn(catalog, owned(name, "log_day", "k"));
    List<String> values = List.of("a", "a_b", "A-1", "a.b", "a(b", "a%", "a\\b", "a b", "中", "[");
    catalog.addPartitions(
        name,
        values.stream().map(each -> Tables.newPartition(table, List.of(each, each))).toList());

    for (String value : values) {
      String wanted = PartitionNames.name(Tables.partitionKeys(table), List.of(value, value));
      assertThat(catalog.partitionNames(name, List.of(value))).contains(wanted);
      assertThat(catalog.partitionNames(name, List.of("", value))).contains(wanted);
      assertThat(catalog.partitionNames(name, List.of(value, value))).contains(wanted);
    }
  }

  @Test
  void passesOverAnyNumberOfMissingPartitions() {
    TableName name = named("sparse");
    Table table = createIn(catalog, owned(name, "k"));
    List<String> asked = IntStream.range(0, 400).mapToObj(i -> "k=p" + i).toList();
    assertThat(catalog.partitions(name, asked)).isEmpty();

    catalog.addPartitions(name, List.of(Tables.newPartition(table, List.of("other"))));
    assertThat(catalog.partitions(name, asked)).isEmpty();
    assertThat(catalog.partitions(name, asked.subList(0, 2))).isEmpty();

    catalog.addPartitions(name, List.of(Tables.newPartition(table, List.of("p7"))));
    assertThat(catalog.partitions(name, asked))
        .map(Partition::getValues)
        .containsExactly(List.of("p7"));
  }

  /**
   * A type that a string column can be given, past the metastore's own check if that can be lifted.
   */
  String typeForText() {
    return "int";
  }

  @Test
  void renamesAndChangesATableWithItsPartitions() {
    Table table = SampleTables.createIn(catalog, SampleTables.owned(named("first_name"), "p"));
    Partition partition = Tables.newPartition(table, List.of("1"));
    catalog.addPartitions(named("first_name"), List.of(partition));
    TableName name = named("second_name");

    table.setTableName(name.table());
    catalog.renameTable(named("first_name"), table);
    partition.setValues(new ArrayList<>(List.of("2")));
    catalog.renamePartition(name, List.of("1"), partition);
    table.getSd().getCols().get(1).setType(typeForText());
    catalog.alterColumns(table, EnumSet.allOf(Catalog.ColumnOption.class));

    assertThat(catalog.table(named("first_name"))).isEmpty();
    assertThat(catalog.viewNames("default")).doesNotContain(name.table());
    assertThat(Tables.partitions(catalog, table))
        .singleElement()
        .returns(List.of("2"), Partition::getValues)
        .returns(typeForText(), each -> each.getSd().getCols().get(1).getType())
        .returns(partition.getSd().getLocation(), each -> each.getSd().getLocation());
    catalog.dropTable(name);
  }

  @Test
  void storesFunctionsWithTheirJars() {
    Function function =
        new Function(
            "shout",
            "default",
            "my.Shout",
            "ann",
            PrincipalType.USER,
            0,
            FunctionType.JAVA,
            List.of(new ResourceUri(ResourceType.JAR, "file:/jars/my.jar")));
    assertThat(catalog.function("default", "shout")).isEmpty();

    catalog.createFunction(function);
    assertThatThrownBy(() -> catalog.createFunction(function))
        .isInstanceOf(NameTakenException.class);
    assertThat(catalog.functionNames("default")).containsExactly("shout");
    assertThat(catalog.function("default", "shout").orElseThrow().getResourceUris())
        .isEqualTo(function.getResourceUris());

    catalog.dropFunction("default", "shout");
    assertThat(catalog.function("default", "shout")).isEmpty();
  }
}
