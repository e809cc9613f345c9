package dev.forager.plan.expression;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/**
 * A scalar expression after analysis. Each part of it knows its type and its determinism, so a
 * rewrite can reason about it with no help from Hive.
 */
public sealed interface Expression extends Serializable {
  /** Spelled as the metastore spells it. That of a bare NULL is {@code void}. */
  String type();

  /** The expression as it was written. */
  Syntax syntax();

  /** The same expression over an input whose columns are at other positions. */
  default Expression withInputsAt(IntUnaryOperator positions) {
    return replacing(column -> new Input(positions.applyAsInt(column.index), column.type));
  }

  /** The same expression with others, of the same types, in the place of its columns. */
  Expression replacing(Function<Input, Expression> columns);

  default List<Expression> operands() {
    return List.of();
  }

  /** The least that holds of any function in it. */
  default Determinism determinism() {
    Determinism least = this instanceof Call call ? call.ofFunction : Determinism.DETERMINISTIC;
    for (Expression operand : operands()) {
      least = least.and(operand.determinism());
    }
    return least;
  }

  default boolean isDeterministic() {
    return determinism() == Determinism.DETERMINISTIC;
  }

  /** Whether it has one value for all rows of a statement. */
  default boolean isConstant() {
    return isDeterministic() && inputs().findAny().isEmpty();
  }

  /** This and all that it is made of. */
  default Stream<Expression> tree() {
    return Stream.concat(Stream.of(this), operands().stream().flatMap(Expression::tree));
  }

  /** The positions of the columns that it reads, each once. */
  default IntStream inputs() {
    return tree()
        .filter(Input.class::isInstance)
        .mapToInt(input -> ((Input) input).index)
        .distinct();
  }

  /** The value in that type, as it would go into such a column. */
  default Expression as(String other) {
    return type().equals(other) ? this : new Convert(this, other);
  }

  /** The condition that all of these hold. */
  static Expression and(List<Expression> conditions) {
    List<Expression> all = conditions.stream().filter(each -> !each.equals(Literal.TRUE)).toList();
    if (all.size() < 2) {
      return all.isEmpty() ? Literal.TRUE : all.get(0);
    }
    Syntax.Node and = new Syntax.Node(HiveParser.KW_AND, "and", List.of());
    return new Call(and, Determinism.DETERMINISTIC, all, "boolean");
  }

  /** The conditions that {@code AND} joins in it, or else itself. */
  default List<Expression> conjuncts() {
    return this instanceof Call call && call.kind() == Call.Kind.AND
        ? operands().stream().flatMap(operand -> operand.conjuncts().stream()).toList()
        : List.of(this);
  }

  /** The input's column at this position. */
  record Input(int index, String type) implements Expression {
    @Override
    public Syntax syntax() {
      return new Syntax.Input(index);
    }

    @Override
    public Expression replacing(Function<Input, Expression> columns) {
      return columns.apply(this);
    }
  }

  /** A value that is written out. */
  record Literal(Syntax.Node syntax, String type) implements Expression {
    public static final Literal NULL =
        new Literal(new Syntax.Node(HiveParser.TOK_NULL, "TOK_NULL", List.of()), "void");
    public static final Literal TRUE =
        new Literal(new Syntax.Node(HiveParser.KW_TRUE, "true", List.of()), "boolean");
    public static final Literal FALSE =
        new Literal(new Syntax.Node(HiveParser.KW_FALSE, "false", List.of()), "boolean");

    /** A text in quotes, whose {@link #string} is the given one. */
    public static Literal of(String text) {
      String escaped = text.replace("\\", "\\\\").replace("'", "\\'");
      return new Literal(
          new Syntax.Node(HiveParser.StringLiteral, "'" + escaped + "'", List.of()), "string");
    }

    /** Its value, if it is one text in quotes. */
    public Optional<String> string() {
      return syntax.token() == HiveParser.StringLiteral
          ? Optional.of(BaseSemanticAnalyzer.unescapeSQLString(syntax.text()))
          : Optional.empty();
    }

    @Override
    public Expression replacing(Function<Input, Expression> columns) {
      return this;
    }
  }

  /**
   * A function, an operator, a cast, or the field of a struct.
   *
   * @param function which of those it is: its node, without the operands
   * @param ofFunction the determinism of the function alone
   */
  record Call(Syntax.Node function, Determinism ofFunction, List<Expression> operands, String type)
      implements Expression {
    /** The calls that planning tells apart. {@code LESS} and {@code GREATER} may allow equality. */
    public enum Kind {
      AND,
      EQUAL,
      NULL_SAFE_EQUAL,
      LESS,
      GREATER,
      IN,
      OTHER
    }

    public Call {
      operands = List.copyOf(operands);
    }

    /** In lower case. */
    public String name() {
      return function.name();
    }

    public Kind kind() {
      return switch (function.token()) {
        case HiveParser.KW_AND -> Kind.AND;
        case HiveParser.EQUAL -> Kind.EQUAL;
        case HiveParser.EQUAL_NS -> Kind.NULL_SAFE_EQUAL;
        case HiveParser.LESSTHAN, HiveParser.LESSTHANOREQUALTO -> Kind.LESS;
        case HiveParser.GREATERTHAN, HiveParser.GREATERTHANOREQUALTO -> Kind.GREATER;
        default -> name().equals("in") ? Kind.IN : Kind.OTHER;
      };
    }

    @Override
    public Syntax syntax() {
      return function.withOperands(operands.stream().map(Expression::syntax).toList());
    }

    @Override
    public Expression replacing(Function<Input, Expression> columns) {
      List<Expression> moved =
          operands.stream().map(operand -> operand.replacing(columns)).toList();
      return new Call(function, ofFunction, moved, type);
    }
  }

  /** The conversion that Hive applies when a value goes into a column of another type. */
  record Convert(Expression value, String type) implements Expression {
    @Override
    public List<Expression> operands() {
      return List.of(value);
    }

    @Override
    public Syntax syntax() {
      return new Syntax.Convert(value.syntax(), type);
    }

    @Override
    public Expression replacing(Function<Input, Expression> columns) {
      return new Convert(value.replacing(columns), type);
    }
  }
}
