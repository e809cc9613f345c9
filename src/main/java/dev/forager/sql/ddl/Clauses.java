package dev.forager.sql.ddl;

import static dev.forager.sql.syntax.HiveSyntax.child;
import static dev.forager.sql.syntax.HiveSyntax.children;
import static dev.forager.sql.syntax.HiveSyntax.descendants;
import static dev.forager.sql.syntax.HiveSyntax.find;
import static dev.forager.sql.syntax.HiveSyntax.literal;
import static dev.forager.sql.syntax.HiveSyntax.position;
import static dev.forager.sql.syntax.HiveSyntax.unsupported;

import com.google.common.primitives.Ints;
import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.format.delimited.DelimitedSyntax;
import dev.forager.plan.TableReference;
import dev.forager.plan.ddl.Buckets;
import dev.forager.plan.ddl.ColumnDefinition;
import dev.forager.plan.ddl.Disposal;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.serde.serdeConstants;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/** Reads the parts that several statements share. */
public final class Clauses {
  private Clauses() {}

  static boolean has(ASTNode node, int token) {
    return find(node, token).isPresent();
  }

  /** The string in a clause such as {@code LOCATION '...'}, if the node has that clause. */
  static @Nullable String text(ASTNode node, int token) {
    return find(node, token).map(clause -> literal(child(clause, 0))).orElse(null);
  }

  /** Refuses the first child from {@code from} on that is of none of the token types. */
  static void allowOnly(ASTNode node, int from, String what, Integer... tokens) {
    for (ASTNode part : children(node).subList(from, node.getChildCount())) {
      if (!List.of(tokens).contains(part.getType())) {
        throw unsupported(part, what);
      }
    }
  }

  /** A new database's or table's name becomes a folder's name, and so must be a plain word. */
  static void checkNewName(ASTNode node, String name) {
    if (!name.matches("[a-z0-9]\\w{0,127}")) {
      throw new UsageException(
          position(node),
          ("Cannot use the name '%s': it must start with a letter or a digit, and have at most"
                  + " 128 ASCII letters, digits and underscores.")
              .formatted(Printable.of(name)));
    }
  }

  static Disposal disposal(ASTNode drop) {
    return has(drop, HiveParser.KW_PURGE) ? Disposal.PURGE : Disposal.TRASH;
  }

  /** The name that a table or view is to get. */
  static TableReference newName(ASTNode node) {
    TableReference name = HiveSyntax.table(node);
    checkNewName(node, name.table());
    return name;
  }

  /** Reads a {@code TOK_ALTERTABLE_BUCKETS} node. */
  static Buckets buckets(ASTNode clause) {
    ASTNode number = child(clause, clause.getChildCount() - 1);
    Integer count = Ints.tryParse(number.getText());
    if (count == null || count < 1) {
      throw new UsageException(
          position(number), "Cannot make this many buckets: it must be a whole number from 1 up.");
    }
    List<Buckets.SortedColumn> order = new ArrayList<>();
    for (ASTNode key :
        clause.getChildCount() > 2 ? children(child(clause, 1)) : List.<ASTNode>of()) {
      boolean ascending = key.getType() == HiveParser.TOK_TABSORTCOLNAMEASC;
      if (ascending != has(key, HiveParser.TOK_NULLS_FIRST)) {
        throw new UsageException(
            position(key),
            "Cannot store this order: in a table, NULL sorts as the least value. Leave out NULLS FIRST or NULLS LAST.");
      }
      order.add(
          new Buckets.SortedColumn(HiveSyntax.identifier(child(child(key, 0), 0)), ascending));
    }
    return new Buckets(
        children(child(clause, 0)).stream().map(HiveSyntax::identifier).toList(),
        List.copyOf(order),
        count);
  }

  /** The key of every property below the node, which may lack its value. */
  public static List<String> propertyNames(ASTNode node) {
    return descendants(node).stream()
        .filter(pair -> pair.getType() == HiveParser.TOK_TABLEPROPERTY)
        .map(pair -> literal(child(pair, 0)))
        .toList();
  }

  /** Every {@code 'key'='value'} below the node. */
  public static Map<String, String> properties(ASTNode node) {
    Map<String, String> properties = new LinkedHashMap<>();
    for (ASTNode pair : descendants(node)) {
      if (pair.getType() == HiveParser.TOK_TABLEPROPERTY) {
        if (child(pair, 1).getType() == HiveParser.TOK_NULL) {
          throw new UsageException(
              position(pair), "Cannot set a property without a value: write 'key'='value'.");
        }
        String key = literal(child(pair, 0));
        properties.put(
            key,
            DelimiterLiterals.isProperty(key)
                ? DelimiterLiterals.read(child(pair, 1))
                : literal(child(pair, 1)));
      }
    }
    return properties;
  }

  /** As {@link #properties}, refusing those that turn a table into a kind that is not supported. */
  static Map<String, String> tableProperties(ASTNode node) {
    Map<String, String> properties = properties(node);
    properties.forEach((key, value) -> {
      String pair = (key + "=" + value.strip()).toLowerCase(Locale.ROOT);
      if (pair.equals("transactional=true") || pair.startsWith("transactional_properties=")) {
        throw unsupported(node, "ACID (transactional) tables");
      }
      if (pair.equals("table_type=iceberg") || pair.startsWith("storage_handler=")) {
        throw unsupported(node, "Iceberg tables and other storage handlers");
      }
    });
    return properties;
  }

  /** The SerDe properties that a {@code TOK_SERDEPROPS} node, ROW FORMAT DELIMITED, stands for. */
  public static Map<String, String> delimiters(ASTNode node) {
    Map<String, String> properties = new LinkedHashMap<>();
    children(node).forEach(clause -> readDelimiter(clause, properties));
    return properties;
  }

  private static void readDelimiter(ASTNode clause, Map<String, String> properties) {
    ASTNode value = child(clause, 0);
    children(clause).forEach(DelimiterLiterals::read);
    switch (clause.getType()) {
      case HiveParser.TOK_TABLEROWFORMATFIELD -> {
        if (literal(value).isEmpty()) {
          throw new UsageException(position(value), "Cannot split fields at an empty delimiter.");
        }
        properties.put(serdeConstants.FIELD_DELIM, literal(value));
        properties.put(serdeConstants.SERIALIZATION_FORMAT, literal(value));
        if (clause.getChildCount() > 1) {
          properties.put(serdeConstants.ESCAPE_CHAR, oneByte(child(clause, 1)));
        }
      }
      case HiveParser.TOK_TABLEROWFORMATCOLLITEMS ->
          properties.put(serdeConstants.COLLECTION_DELIM, oneByte(value));
      case HiveParser.TOK_TABLEROWFORMATMAPKEYS ->
          properties.put(serdeConstants.MAPKEY_DELIM, oneByte(value));
      case HiveParser.TOK_TABLEROWFORMATNULL ->
          properties.put(serdeConstants.SERIALIZATION_NULL_FORMAT, literal(value));
      case HiveParser.TOK_TABLEROWFORMATLINES -> {
        if (!List.of("\n", "10").contains(literal(value))) {
          throw new UsageException(
              position(value),
              "Cannot end lines with this: LINES TERMINATED BY takes only '\\n', which reads CRLF"
                  + " too. For another delimiter, SET textinputformat.record.delimiter.");
        }
        properties.put(serdeConstants.LINE_DELIM, literal(value));
      }
      default -> throw unsupported(clause, "this clause of ROW FORMAT");
    }
  }

  private static String oneByte(ASTNode value) {
    if (!DelimitedSyntax.isOneByte(literal(value))) {
      throw new UsageException(
          position(value),
          "Cannot use this delimiter: only the one between fields may be longer than one ASCII"
              + " character. Read the column as a string, and use split or str_to_map.");
    }
    return literal(value);
  }

  /** The columns in a list of names with types. */
  public static List<ColumnDefinition> fields(ASTNode list) {
    List<ColumnDefinition> fields = new ArrayList<>();
    for (ASTNode column : children(list)) {
      if (column.getType() != HiveParser.TOK_TABCOL) {
        throw unsupported(column, "constraints");
      }
      allowOnly(column, 2, "constraints and default values", HiveParser.StringLiteral);
      fields.add(
          new ColumnDefinition(
              HiveSyntax.identifier(child(column, 0)),
              type(child(column, 1)),
              column.getChildCount() > 2 ? literal(child(column, 2)) : null));
    }
    return List.copyOf(fields);
  }

  static String type(ASTNode node) {
    try {
      String type = BaseSemanticAnalyzer.getTypeStringFromAST(node);
      // Hive's grammar takes some types that it cannot read back, such as a field named `a-b`.
      TypeInfoUtils.getTypeInfoFromTypeString(type);
      return type;
    } catch (SemanticException | RuntimeException e) {
      throw new UsageException(
          position(node), "Cannot use this type: " + Printable.of(String.valueOf(e.getMessage())));
    }
  }
}
