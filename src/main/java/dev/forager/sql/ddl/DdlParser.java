package dev.forager.sql.ddl;

import static dev.forager.sql.ddl.Clauses.allowOnly;
import static dev.forager.sql.ddl.Clauses.has;
import static dev.forager.sql.syntax.HiveSyntax.child;
import static dev.forager.sql.syntax.HiveSyntax.children;
import static dev.forager.sql.syntax.HiveSyntax.find;
import static dev.forager.sql.syntax.HiveSyntax.identifier;
import static dev.forager.sql.syntax.HiveSyntax.literal;
import static dev.forager.sql.syntax.HiveSyntax.position;
import static dev.forager.sql.syntax.HiveSyntax.unsupported;

import dev.forager.error.UsageException;
import dev.forager.plan.TableReference;
import dev.forager.plan.ddl.Ddl;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** Turns a statement's syntax tree into a {@link Ddl}, with every check that needs no catalog. */
public final class DdlParser {
  private DdlParser() {}

  /** Empty for a query or an INSERT. Any other statement that is not supported is refused. */
  public static Optional<Ddl> parse(ASTNode statement, String text) {
    if (statement.getType() == HiveParser.TOK_QUERY) {
      return Optional.empty();
    }
    try {
      return Optional.of(read(statement, text));
    } catch (UsageException e) {
      throw e.position() == null
          ? new UsageException(position(statement), String.valueOf(e.getMessage()))
          : e;
    }
  }

  private static Ddl read(ASTNode node, String text) {
    return switch (node.getType()) {
      case HiveParser.TOK_CREATEDATABASE -> createDatabase(node);
      case HiveParser.TOK_DROPDATABASE ->
          new Ddl.DropDatabase(
              identifier(child(node, 0)), ifExists(node), has(node, HiveParser.TOK_CASCADE));
      case HiveParser.TOK_SWITCHDATABASE -> new Ddl.Use(identifier(child(node, 0)));
      case HiveParser.TOK_CREATETABLE -> CreateTableParser.parse(node);
      case HiveParser.TOK_DROPTABLE ->
          new Ddl.DropTable(table(node), ifExists(node), Clauses.disposal(node));
      case HiveParser.TOK_TRUNCATETABLE -> {
        allowOnly(node, 1, "TRUNCATE with COLUMNS or FORCE");
        yield new Ddl.Truncate(table(child(node, 0)), PartitionClause.in(child(node, 0)));
      }
      case HiveParser.TOK_ALTERTABLE -> AlterTableParser.parse(node);
      case HiveParser.TOK_CREATEVIEW -> ViewParser.create(node, text);
      case HiveParser.TOK_ALTERVIEW -> ViewParser.alter(node, text);
      case HiveParser.TOK_DROPVIEW -> new Ddl.DropView(table(node), ifExists(node));
      case HiveParser.TOK_CREATEMACRO -> ViewParser.createMacro(node);
      case HiveParser.TOK_DROPMACRO -> new Ddl.DropMacro(identifier(child(node, 0)));
      case HiveParser.TOK_MSCK -> repair(node);
      case HiveParser.TOK_LOAD -> loadData(node);
      case HiveParser.TOK_ANALYZE -> analyze(node);
      case HiveParser.TOK_RELOADFUNCTIONS -> new Ddl.ReloadFunctions();
      case HiveParser.TOK_CREATEFUNCTION -> createFunction(node);
      case HiveParser.TOK_DROPFUNCTION ->
          has(node, HiveParser.TOK_TEMPORARY)
              ? new Ddl.DropTemporaryFunction(temporaryName(node), ifExists(node))
              : new Ddl.DropFunction(table(node), ifExists(node));
      default -> InquiryParser.parse(node).orElseThrow(() -> unsupported(node, kindOf(node)));
    };
  }

  private static String kindOf(ASTNode statement) {
    return switch (statement.getType()) {
      case HiveParser.TOK_CREATE_MATERIALIZED_VIEW,
          HiveParser.TOK_DROP_MATERIALIZED_VIEW,
          HiveParser.TOK_ALTER_MATERIALIZED_VIEW_REBUILD,
          HiveParser.TOK_ALTER_MATERIALIZED_VIEW_REWRITE,
          HiveParser.TOK_SHOWMATERIALIZEDVIEWS ->
          "materialized views";
      case HiveParser.TOK_UPDATE_TABLE, HiveParser.TOK_DELETE_FROM, HiveParser.TOK_MERGE ->
          "UPDATE, DELETE and MERGE, which need ACID tables";
      case HiveParser.TOK_EXPLAIN -> "EXPLAIN";
      case HiveParser.TOK_EXPORT, HiveParser.TOK_IMPORT -> "EXPORT and IMPORT";
      default -> "this kind of statement";
    };
  }

  private static Ddl createDatabase(ASTNode node) {
    allowOnly(
        node,
        1,
        "remote databases or MANAGEDLOCATION",
        HiveParser.TOK_IFNOTEXISTS,
        HiveParser.TOK_DATABASECOMMENT,
        HiveParser.TOK_DATABASELOCATION,
        HiveParser.TOK_DATABASEPROPERTIES);
    String name = identifier(child(node, 0));
    Clauses.checkNewName(child(node, 0), name);
    return new Ddl.CreateDatabase(
        name,
        has(node, HiveParser.TOK_IFNOTEXISTS),
        Clauses.text(node, HiveParser.TOK_DATABASECOMMENT),
        Clauses.text(node, HiveParser.TOK_DATABASELOCATION),
        Map.copyOf(Clauses.properties(node)));
  }

  private static Ddl analyze(ASTNode node) {
    Ddl.Analyze.Depth depth =
        has(node, HiveParser.KW_COLUMNS) ? Ddl.Analyze.Depth.COLUMNS : Ddl.Analyze.Depth.ROWS;
    return new Ddl.Analyze(
        table(child(node, 0)),
        PartitionClause.in(child(node, 0)),
        has(node, HiveParser.KW_NOSCAN) ? Ddl.Analyze.Depth.FILES : depth);
  }

  private static Ddl repair(ASTNode node) {
    TableReference table =
        find(node, HiveParser.TOK_TABNAME)
            .map(HiveSyntax::table)
            .orElseThrow(() -> unsupported(node, "MSCK without a table"));
    allowOnly(
        node,
        0,
        "MSCK of chosen partitions",
        HiveParser.KW_REPAIR,
        HiveParser.TOK_TABNAME,
        HiveParser.KW_ADD,
        HiveParser.KW_DROP,
        HiveParser.KW_SYNC);
    boolean repair = has(node, HiveParser.KW_REPAIR);
    boolean dropOnly = has(node, HiveParser.KW_DROP);
    return new Ddl.Repair(
        table, repair && !dropOnly, repair && (dropOnly || has(node, HiveParser.KW_SYNC)));
  }

  private static Ddl loadData(ASTNode node) {
    allowOnly(node, 2, "LOAD DATA with INPUTFORMAT", HiveParser.KW_LOCAL, HiveParser.KW_OVERWRITE);
    ASTNode target = child(node, 1);
    return new Ddl.LoadData(
        table(target),
        PartitionClause.in(target).fixed(),
        literal(child(node, 0)),
        has(node, HiveParser.KW_LOCAL),
        has(node, HiveParser.KW_OVERWRITE));
  }

  private static Ddl createFunction(ASTNode node) {
    List<Ddl.Resource> resources = new ArrayList<>();
    for (ASTNode resource :
        find(node, HiveParser.TOK_RESOURCE_LIST).map(list -> children(list)).orElse(List.of())) {
      ASTNode type = child(resource, 0);
      if (type.getType() == HiveParser.TOK_ARCHIVE) {
        throw unsupported(resource, "USING ARCHIVE");
      }
      resources.add(
          new Ddl.Resource(
              type.getType() == HiveParser.TOK_JAR ? Ddl.Resource.Type.JAR : Ddl.Resource.Type.FILE,
              literal(child(resource, 1))));
    }
    String className = literal(child(node, 1)).strip();
    return has(node, HiveParser.TOK_TEMPORARY)
        ? new Ddl.CreateTemporaryFunction(temporaryName(node), className, List.copyOf(resources))
        : new Ddl.CreateFunction(table(node), className, List.copyOf(resources));
  }

  private static String temporaryName(ASTNode node) {
    TableReference name = table(node);
    if (name.database() != null) {
      throw new UsageException(
          name.position(), "Cannot put a temporary function in a database: leave out its name.");
    }
    return name.table();
  }

  private static TableReference table(ASTNode node) {
    return HiveSyntax.table(child(node, 0));
  }

  private static boolean ifExists(ASTNode node) {
    return has(node, HiveParser.TOK_IFEXISTS);
  }
}
