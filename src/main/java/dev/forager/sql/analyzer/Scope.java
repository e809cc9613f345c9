package dev.forager.sql.analyzer;

import static dev.forager.sql.syntax.HiveSyntax.child;
import static dev.forager.sql.syntax.HiveSyntax.identifier;

import dev.forager.error.UsageException;
import dev.forager.plan.Column;
import dev.forager.plan.Relation;
import dev.forager.plan.Source;
import dev.forager.sql.query.CallSyntax;
import dev.forager.sql.syntax.HiveSyntax;
import java.util.ArrayList;
import java.util.Comparator;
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
    /** One side's copy of a {@code USING} column. */
    BY_TABLE,
    /** A column of the enclosing query, which counts only where no other has its name. */
    OUTER
  }

  record Name(String table, String column, int index, Visibility visibility) {
    /** The index of a column that {@code GROUP BY} has left behind. */
    static final int UNGROUPED = -1;

    Name as(Visibility other) {
      return new Name(table, column, index, other);
    }

    Name at(int other) {
      return new Name(table, column, other, visibility);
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
    Stream<Name> shifted = right.stream().map(name -> name.at(name.index + shift));
    return new Scope(both, Stream.concat(names.stream(), shifted).toList());
  }

  /** The same names for a relation that begins with the same columns. */
  Scope over(Relation other) {
    return new Scope(other, names);
  }

  /** The columns of {@code *} or {@code t.*}. */
  List<Name> expand(ASTNode star) {
    if (star.getChildCount() == 0) {
      return matching(name -> name.visibility == Visibility.ALWAYS);
    }
    ASTNode qualifier = child(star, 0);
    String table = identifier(child(qualifier, qualifier.getChildCount() - 1));
    List<Name> found =
        matching(name ->
            name.table.equals(table)
                && (name.visibility == Visibility.ALWAYS
                    || name.visibility == Visibility.BY_TABLE));
    if (found.isEmpty()) {
      throw new UsageException(
          HiveSyntax.position(star), "There is no table called " + table + " in this FROM clause.");
    }
    return found.stream()
        .sorted(Comparator.comparing(name -> name.visibility != Visibility.BY_TABLE))
        .toList();
  }

  /** Whether the node names a column, and is no other expression, such as the field of a struct. */
  boolean isColumn(ASTNode node) {
    if (!CallSyntax.isQualified(node)) {
      return node.getType() == HiveParser.TOK_TABLE_OR_COL;
    }
    String table = identifier(child(child(node, 0), 0));
    return !candidates(node).isEmpty()
        || (names.stream().anyMatch(name -> name.table.equals(table))
            && names.stream().noneMatch(name -> name.column.equals(table)));
  }

  /** The columns that {@code c} or {@code t.c} may mean. */
  List<Name> candidates(ASTNode node) {
    List<Name> found;
    if (CallSyntax.isQualified(node)) {
      String table = identifier(child(child(node, 0), 0));
      String column = identifier(child(node, 1));
      found = matching(name -> name.table.equals(table) && name.column.equals(column));
    } else {
      String column = identifier(node.getChildCount() == 0 ? node : child(node, 0));
      found =
          matching(name -> name.column.equals(column) && name.visibility != Visibility.BY_TABLE);
    }
    List<Name> own = found.stream().filter(name -> name.visibility != Visibility.OUTER).toList();
    return own.isEmpty() ? found : own;
  }

  /** The one column that a name means. */
  Name column(ASTNode node) {
    List<Name> found = candidates(node);
    if (found.size() == 1) {
      return found.get(0);
    }
    String wanted =
        CallSyntax.isQualified(node)
            ? identifier(child(child(node, 0), 0)) + "." + identifier(child(node, 1))
            : identifier(node.getChildCount() == 0 ? node : child(node, 0));
    String known =
        expand(CallSyntax.star()).stream().map(Name::column).collect(Collectors.joining(", "));
    throw new UsageException(
        HiveSyntax.position(node),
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
