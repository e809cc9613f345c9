package dev.forager.sql.insert;

import dev.forager.error.Printable;
import dev.forager.error.UsageException;
import dev.forager.exec.builtin.NestedTypes;
import dev.forager.format.registry.RowFormat;
import dev.forager.format.registry.TableFormat;
import dev.forager.plan.Column;
import dev.forager.plan.Join;
import dev.forager.plan.Relation;
import dev.forager.plan.Source;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.WindowCall;
import java.util.List;
import java.util.stream.Stream;

/**
 * Follows the structs that are read from JSON through a query. Their fields are known by key, and
 * their order means nothing, so they must not go into a table by position.
 */
record KeyedStructs(List<Source> sources) {
  /** Refuses a column of the rows that would fill the {@code wanted} type in that way. */
  void check(Relation rows, int column, Column wanted) {
    for (List<String> fields :
        NestedTypes.placedByPosition(rows.columns().get(column).typeInfo(), wanted.typeInfo())) {
      // Where it has met another struct, it has that one's fields too.
      if (in(rows, column).anyMatch(fields::containsAll)) {
        throw new UsageException(
            Printable.of(
                ("Its type %s has none of the JSON keys %s. Use a table that has them, rename them"
                        + " with named_struct, or put them in by position with CAST(... AS %1$s).")
                    .formatted(wanted.type(), String.join(", ", fields))));
      }
    }
  }

  /** The field names of each struct from JSON that the column may hold, at any depth. */
  private Stream<List<String>> in(Relation rows, int column) {
    Column held = rows.columns().get(column);
    if (!holdsStruct(held.type())) {
      return Stream.empty();
    }
    if (rows instanceof Relation.Scan scan) {
      return isJson(sources.get(scan.source()))
          ? NestedTypes.structs(held.typeInfo())
          : Stream.empty();
    }
    if (rows instanceof Relation.Project project) {
      return in(project.input(), project.values().get(column));
    }
    if (rows instanceof Relation.Generate generate && column >= generate.input().columns().size()) {
      return generate.expressions().stream().flatMap(value -> in(generate.input(), value));
    }
    if (rows instanceof Join join) {
      int left = join.left().columns().size();
      return column < left ? in(join.left(), column) : in(join.right(), column - left);
    }
    if (rows instanceof Relation.Aggregate groups) {
      int call = column - groups.keys().size();
      return (call < 0
              ? Stream.of(groups.keys().get(column))
              : groups.calls().get(call).expressions())
          .flatMap(value -> in(groups.input(), value));
    }
    if (rows instanceof Relation.Window window && column >= window.input().columns().size()) {
      WindowCall call = window.calls().get(column - window.input().columns().size());
      return call.call().expressions().flatMap(value -> in(window.input(), value));
    }
    return rows instanceof Relation.Transform
        ? Stream.empty()
        : rows.inputs().stream().flatMap(input -> in(input, column));
  }

  private Stream<List<String>> in(Relation input, Expression value) {
    if (value instanceof Expression.Input column) {
      return in(input, column.index());
    }
    if (value instanceof Expression.Convert convert) {
      return in(input, convert.value());
    }

    List<List<String>> within = value.operands().stream().flatMap(each -> in(input, each)).toList();
    // A struct that is built from the scalar fields of another is the query's own.
    return !within.isEmpty() && !holdsStruct(value.type()) ? Stream.empty() : within.stream();
  }

  private static boolean isJson(Source source) {
    return source.parts().stream()
        .anyMatch(part -> new TableFormat(part.descriptor()).rows().kind() == RowFormat.Kind.KEYED);
  }

  private static boolean holdsStruct(String type) {
    return type.contains("struct<");
  }
}
