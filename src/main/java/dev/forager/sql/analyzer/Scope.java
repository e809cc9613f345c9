package dev.forager.sql.analyzer;

import static dev.forager.sql.syntax.HiveSyntax.child;
import static dev.forager.sql.syntax.HiveSyntax.identifier;

import dev.forager.error.UsageException;
import dev.forager.plan.Column;
import dev.forager.plan.Relation;
import dev.forager.plan.Source;
import dev.forager.plan.expression.Syntax;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** A relation and the names that its columns go by, in the order in which a star lists them. */
record Scope(Relation relation, List<Name> names) {
  enum Visibility {
    ALWAYS,
    /** A virtual column, which a star leaves out. */
    BY_NAME,
    /** The right side's copy of a {@code USING} column. */
    BY_TABLE
  }

  record Name(String table, String column, int index, Visibility visibility) {
    Name as(Visibility other) {
      return new Name(table, column, index, other);
    }
  }

  static Scope of(Relation relation, String table) {
    List<Name> names = new ArrayList<>();
    for (Column column : relation.columns()) {
      boolean virtual = relation instanceof Relation.Scan && column.equals(Source.FILE_NAME);
      names.add(
          new Name(
              table,
              column.name(),
              names.size(),
              virtual ? Visibility.BY_NAME : Visibility.ALWAYS));
    }
    return new Scope(relation, names);
  }

  /** The scope of {@code both}, whose columns are ours and then those that {@code right} names. */
  Scope beside(List<Name> right, Relation both) {
    int shift = relation.columns().size();
    Stream<Name> shifted =
        right.stream().map(n -> new Name(n.table, n.column, n.index + shift, n.visibility));
    return new Scope(both, Stream.concat(names.stream(), shifted).toList());
  }

  Scope over(Relation sameColumns) {
    return new Scope(sameColumns, names);
  }

  /** The columns of {@code *} or {@code t.*}. */
  List<Name> expand(ASTNode star) {
    if (star.getChildCount() == 0) {
      return matching(name -> name.visibility == Visibility.ALWAYS);
    }
    ASTNode qualifier = child(star, 0);
    String table = identifier(child(qualifier, qualifier.getChildCount() - 1));
    List<Name> found =
        matching(name -> name.table.equals(table) && name.visibility != Visibility.BY_NAME);
    if (found.isEmpty()) {
      throw new UsageException(
          HiveSyntax.position(star), "There is no table called " + table + " in this FROM clause.");
    }
    return found;
  }

  Syntax resolve(ASTNode node) {
    if (node.getType() == HiveParser.TOK_TABLE_OR_COL) {
      return new Syntax.Input(column(child(node, 0)).index);
    }
    if (node.getType() == HiveParser.DOT
        && node.getChild(0).getType() == HiveParser.TOK_TABLE_OR_COL) {
      String table = identifier(child(child(node, 0), 0));
      String column = identifier(child(node, 1));
      List<Name> found = matching(name -> name.table.equals(table) && name.column.equals(column));
      boolean isTableOnly =
          names.stream().anyMatch(name -> name.table.equals(table))
              && names.stream().noneMatch(name -> name.column.equals(table));
      if (!found.isEmpty() || isTableOnly) {
        return new Syntax.Input(only(found, table + "." + column, node).index);
      }
    }
    boolean takesStar = node.getType() == HiveParser.TOK_FUNCTIONSTAR;
    List<Syntax> children = new ArrayList<>();
    for (ASTNode operand : Nesting.operands(node)) {
      children.addAll(CallSyntax.isStar(operand) ? inputs(operand) : List.of(resolve(operand)));
    }
    if (takesStar) {
      children.addAll(inputs(CallSyntax.star()));
      return new Syntax.Node(HiveParser.TOK_FUNCTION, "TOK_FUNCTION", children);
    }
    return new Syntax.Node(node.getType(), node.getText(), children);
  }

  private List<Syntax> inputs(ASTNode star) {
    return expand(star).stream().<Syntax>map(name -> new Syntax.Input(name.index)).toList();
  }

  /** The one column that an unqualified name means. */
  Name column(ASTNode identifier) {
    String column = identifier(identifier);
    return only(
        matching(name -> name.column.equals(column) && name.visibility != Visibility.BY_TABLE),
        column,
        identifier);
  }

  private Name only(List<Name> found, String wanted, ASTNode at) {
    if (found.size() == 1) {
      return found.get(0);
    }
    String known =
        expand(CallSyntax.star()).stream().map(Name::column).collect(Collectors.joining(", "));
    throw new UsageException(
        HiveSyntax.position(at),
        found.isEmpty()
            ? "There is no column "
                + wanted
                + (known.isEmpty() ? " here." : ". The columns are: " + known + ".")
            : "Several columns are called " + wanted + ". Name its table, or rename one with AS.");
  }

  private List<Name> matching(Predicate<Name> wanted) {
    return names.stream().filter(wanted).toList();
  }
}
