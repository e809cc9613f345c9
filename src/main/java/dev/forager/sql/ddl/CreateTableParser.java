package dev.forager.sql.ddl;

import static dev.forager.sql.ddl.Clauses.has;
import static dev.forager.sql.syntax.HiveSyntax.child;
import static dev.forager.sql.syntax.HiveSyntax.children;
import static dev.forager.sql.syntax.HiveSyntax.find;
import static dev.forager.sql.syntax.HiveSyntax.identifier;
import static dev.forager.sql.syntax.HiveSyntax.literal;
import static dev.forager.sql.syntax.HiveSyntax.position;
import static dev.forager.sql.syntax.HiveSyntax.unsupported;

import dev.forager.error.UsageException;
import dev.forager.format.registry.FileFormat;
import dev.forager.format.registry.RowFormat;
import dev.forager.plan.TableReference;
import dev.forager.plan.ddl.Buckets;
import dev.forager.plan.ddl.ColumnDefinition;
import dev.forager.plan.ddl.Ddl;
import dev.forager.plan.ddl.StoredAs;
import dev.forager.plan.ddl.TableDefinition;
import dev.forager.sql.syntax.HiveSyntax;
import dev.forager.table.hive.partition.PartitionValues;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.jspecify.annotations.Nullable;

/** Reads one {@code CREATE TABLE}, in any of its forms. */
final class CreateTableParser {
  private final Map<String, String> serdeProperties = new HashMap<>();
  private final Map<String, String> properties = new HashMap<>();
  private List<ColumnDefinition> columns = List.of();
  private List<ColumnDefinition> keys = List.of();
  private List<String> keyNames = List.of();
  private @Nullable Buckets buckets;
  private @Nullable TableReference like;
  private @Nullable StoredAs fileFormat;
  private @Nullable String serde;

  private CreateTableParser() {}

  static Ddl parse(ASTNode statement) {
    return new CreateTableParser().read(statement);
  }

  private Ddl read(ASTNode statement) {
    TableReference name = Clauses.newName(child(statement, 0));
    children(statement).stream().skip(1).forEach(this::readClause);
    Optional<ASTNode> query = find(statement, HiveParser.TOK_QUERY);
    checkColumns(statement, query.isPresent());
    TableDefinition definition =
        new TableDefinition(
            name,
            has(statement, HiveParser.KW_TEMPORARY),
            has(statement, HiveParser.KW_EXTERNAL),
            has(statement, HiveParser.TOK_IFNOTEXISTS),
            like,
            columns,
            keys,
            keyNames,
            buckets,
            fileFormat,
            serde,
            Map.copyOf(serdeProperties),
            Clauses.text(statement, HiveParser.TOK_TABLELOCATION),
            Map.copyOf(properties));
    return query.isPresent()
        ? new Ddl.CreateTableAs(definition, query.get())
        : new Ddl.CreateTable(definition);
  }

  private void readClause(ASTNode clause) {
    switch (clause.getType()) {
      case HiveParser.KW_TEMPORARY,
          HiveParser.KW_EXTERNAL,
          HiveParser.TOK_IFNOTEXISTS,
          HiveParser.TOK_TABLELOCATION,
          HiveParser.TOK_QUERY -> {}
      case HiveParser.TOK_LIKETABLE ->
          like = clause.getChildCount() == 0 ? null : HiveSyntax.table(child(clause, 0));
      case HiveParser.TOK_TABCOLLIST -> columns = Clauses.fields(clause);
      case HiveParser.TOK_TABLEPARTCOLS -> keys = Clauses.fields(clause);
      case HiveParser.TOK_TABLEPARTCOLNAMES ->
          keyNames = children(clause).stream().map(HiveSyntax::identifier).toList();
      case HiveParser.TOK_TABLECOMMENT -> properties.put("comment", literal(child(clause, 0)));
      case HiveParser.TOK_TABLEPROPERTIES -> properties.putAll(Clauses.tableProperties(clause));
      case HiveParser.TOK_TABLEROWFORMAT ->
          serdeProperties.putAll(Clauses.delimiters(child(clause, 0)));
      case HiveParser.TOK_TABLESERIALIZER -> {
        serde = literal(child(child(clause, 0), 0)).strip();
        serdeProperties.putAll(Clauses.properties(clause));
      }
      case HiveParser.TOK_FILEFORMAT_GENERIC -> fileFormat = namedFormat(child(clause, 0));
      case HiveParser.TOK_TABLEFILEFORMAT ->
          fileFormat =
              FileFormat.storedAs(
                  literal(child(clause, 0)).strip(), literal(child(clause, 1)).strip());
      case HiveParser.KW_TRANSACTIONAL, HiveParser.KW_MANAGED ->
          throw unsupported(clause, "ACID (transactional) tables");
      case HiveParser.TOK_ALTERTABLE_BUCKETS -> buckets = Clauses.buckets(clause);
      case HiveParser.TOK_TABLESKEWED -> throw unsupported(clause, "skewed tables");
      case HiveParser.TOK_STORAGEHANDLER, HiveParser.TOK_TABLEPARTCOLSBYSPEC ->
          throw unsupported(clause, "Iceberg tables and other storage handlers (STORED BY)");
      default -> throw unsupported(clause, "this clause of CREATE TABLE");
    }
  }

  static StoredAs namedFormat(ASTNode name) {
    return FileFormat.storedAs(identifier(name))
        .orElseThrow(() ->
            new UsageException(
                position(name),
                "Cannot store a table in this format: choose " + FileFormat.STORED_AS_NAMES + "."));
  }

  private void checkColumns(ASTNode statement, boolean hasQuery) {
    String fault = null;
    if (hasQuery && !(columns.isEmpty() && keys.isEmpty())) {
      fault =
          "AS SELECT takes the columns from the query. Name them there with AS, and partition"
              + " keys without their types";
    } else if (!hasQuery && !keyNames.isEmpty()) {
      fault = "each partition key needs a type";
    } else if (!hasQuery
        && like == null
        && columns.isEmpty()
        && serde == null
        && (fileFormat == null || RowFormat.of(fileFormat.serde()) != RowFormat.AVRO)) {
      fault = "it has no columns. List them after its name";
    } else if (keys.stream().anyMatch(key -> !PartitionValues.takes(key.type()))) {
      fault = "a partition key must be a string, a number, a boolean, a date or a timestamp";
    }
    if (fault != null) {
      throw new UsageException(position(statement), "Cannot create this table: " + fault + ".");
    }
    ColumnDefinition.checkNames(
        Stream.concat(columns.stream(), keys.stream()).map(ColumnDefinition::name));
  }
}
