package dev.forager.sql.ddl;

import static dev.forager.sql.ddl.Clauses.allowOnly;
import static dev.forager.sql.ddl.Clauses.has;
import static dev.forager.sql.syntax.HiveSyntax.child;
import static dev.forager.sql.syntax.HiveSyntax.children;
import static dev.forager.sql.syntax.HiveSyntax.find;
import static dev.forager.sql.syntax.HiveSyntax.identifier;
import static dev.forager.sql.syntax.HiveSyntax.literal;
import static dev.forager.sql.syntax.HiveSyntax.unsupported;

import dev.forager.format.registry.FileFormat;
import dev.forager.plan.TableReference;
import dev.forager.plan.ddl.Buckets;
import dev.forager.plan.ddl.ColumnDefinition;
import dev.forager.plan.ddl.Ddl;
import dev.forager.plan.ddl.PartitionSpec;
import dev.forager.plan.ddl.StoredAs;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** Reads {@code ALTER TABLE}. */
final class AlterTableParser {
  private AlterTableParser() {}

  static Ddl parse(ASTNode node) {
    TableReference table = HiveSyntax.table(child(node, 0));
    ASTNode change = child(node, 1);
    PartitionSpec partition = PartitionClause.in(node);
    boolean cascade = has(change, HiveParser.TOK_CASCADE);
    return switch (change.getType()) {
      case HiveParser.TOK_ALTERTABLE_ADDCOLS ->
          new Ddl.AddColumns(table, partition, Clauses.fields(child(change, 0)), cascade);
      case HiveParser.TOK_ALTERTABLE_REPLACECOLS ->
          new Ddl.ReplaceColumns(table, partition, Clauses.fields(child(change, 0)), cascade);
      case HiveParser.TOK_ALTERTABLE_RENAMECOL -> changeColumn(table, partition, change);
      case HiveParser.TOK_ALTERTABLE_RENAMEPART ->
          new Ddl.RenamePartition(table, partition.fixed(), PartitionClause.in(change).fixed());
      case HiveParser.TOK_ALTERTABLE_LOCATION, HiveParser.TOK_ALTERPARTITION_LOCATION ->
          new Ddl.SetLocation(table, partition.fixed(), literal(child(change, 0)));
      case HiveParser.TOK_ALTERTABLE_FILEFORMAT, HiveParser.TOK_ALTERPARTITION_FILEFORMAT ->
          new Ddl.SetFileFormat(table, partition.fixed(), format(child(change, 0)));
      case HiveParser.TOK_ALTERTABLE_SERIALIZER, HiveParser.TOK_ALTERPARTITION_SERIALIZER ->
          new Ddl.SetSerde(
              table,
              partition.fixed(),
              literal(child(change, 0)).strip(),
              Map.copyOf(Clauses.properties(change)));
      case HiveParser.TOK_ALTERTABLE_SETSERDEPROPERTIES,
          HiveParser.TOK_ALTERPARTITION_SETSERDEPROPERTIES ->
          new Ddl.SetSerdeProperties(
              table, partition.fixed(), Map.copyOf(Clauses.properties(change)));
      case HiveParser.TOK_ALTERTABLE_UNSETSERDEPROPERTIES,
          HiveParser.TOK_ALTERPARTITION_UNSETSERDEPROPERTIES ->
          new Ddl.UnsetSerdeProperties(table, partition.fixed(), Clauses.propertyNames(change));
      default -> {
        allowOnly(node, 2, "this change to a single partition");
        yield ofWholeTable(table, change);
      }
    };
  }

  private static Ddl ofWholeTable(TableReference table, ASTNode change) {
    boolean ifExists = has(change, HiveParser.TOK_IFEXISTS);
    return switch (change.getType()) {
      case HiveParser.TOK_ALTERTABLE_ADDPARTS ->
          new Ddl.AddPartitions(
              table, has(change, HiveParser.TOK_IFNOTEXISTS), newPartitions(change));
      case HiveParser.TOK_ALTERTABLE_DROPPARTS -> {
        allowOnly(
            change,
            0,
            "this clause of DROP PARTITION",
            HiveParser.TOK_PARTSPEC,
            HiveParser.TOK_IFEXISTS,
            HiveParser.KW_PURGE);
        yield new Ddl.DropPartitions(
            table,
            ifExists,
            children(change).stream()
                .filter(part -> part.getType() == HiveParser.TOK_PARTSPEC)
                .map(PartitionClause::of)
                .toList(),
            Clauses.disposal(change));
      }
      case HiveParser.TOK_ALTERTABLE_PROPERTIES ->
          new Ddl.SetTableProperties(table, Map.copyOf(Clauses.tableProperties(change)));
      case HiveParser.TOK_ALTERTABLE_DROPPROPERTIES ->
          new Ddl.UnsetTableProperties(table, Clauses.propertyNames(change), ifExists);
      case HiveParser.TOK_ALTERTABLE_CLUSTER_SORT ->
          switch (child(change, 0).getType()) {
            case HiveParser.TOK_NOT_SORTED -> new Ddl.NotSorted(table);
            case HiveParser.TOK_NOT_CLUSTERED -> new Ddl.SetBuckets(table, Buckets.NONE);
            default -> new Ddl.SetBuckets(table, Clauses.buckets(child(change, 0)));
          };
      case HiveParser.TOK_ALTERTABLE_RENAME ->
          new Ddl.RenameTable(table, Clauses.newName(child(change, 0)));
      default -> throw unsupported((ASTNode) change.getParent(), "this form of ALTER TABLE");
    };
  }

  private static Ddl changeColumn(TableReference table, PartitionSpec partition, ASTNode change) {
    allowOnly(
        change,
        3,
        "constraints and default values",
        HiveParser.StringLiteral,
        HiveParser.TOK_ALTERTABLE_CHANGECOL_AFTER_POSITION,
        HiveParser.KW_FIRST,
        HiveParser.TOK_CASCADE,
        HiveParser.TOK_RESTRICT);
    return new Ddl.ChangeColumn(
        table,
        partition,
        identifier(child(change, 0)),
        new ColumnDefinition(
            identifier(child(change, 1)),
            Clauses.type(child(change, 2)),
            find(change, HiveParser.StringLiteral).map(HiveSyntax::literal).orElse(null)),
        find(change, HiveParser.TOK_ALTERTABLE_CHANGECOL_AFTER_POSITION)
            .map(place -> identifier(child(place, 0)))
            .orElse(has(change, HiveParser.KW_FIRST) ? "" : null),
        has(change, HiveParser.TOK_CASCADE));
  }

  private static StoredAs format(ASTNode format) {
    if (format.getType() == HiveParser.TOK_FILEFORMAT_GENERIC) {
      return CreateTableParser.namedFormat(child(format, 0));
    }
    StoredAs files =
        FileFormat.storedAs(literal(child(format, 0)).strip(), literal(child(format, 1)).strip());
    return new StoredAs(files.input(), files.output(), literal(child(format, 2)).strip());
  }

  private static List<Ddl.NewPartition> newPartitions(ASTNode change) {
    List<Ddl.NewPartition> partitions = new ArrayList<>();
    for (ASTNode part : children(change)) {
      if (part.getType() == HiveParser.TOK_PARTSPEC) {
        partitions.add(new Ddl.NewPartition(PartitionClause.of(part).fixed(), null));
      } else if (part.getType() == HiveParser.TOK_PARTITIONLOCATION) {
        PartitionSpec spec = partitions.remove(partitions.size() - 1).spec();
        partitions.add(new Ddl.NewPartition(spec, literal(child(part, 0))));
      }
    }
    return List.copyOf(partitions);
  }
}
