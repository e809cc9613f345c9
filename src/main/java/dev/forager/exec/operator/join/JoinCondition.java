package dev.forager.exec.operator.join;

import dev.forager.error.UsageException;
import dev.forager.exec.builtin.TypeKind;
import dev.forager.exec.expression.ExpressionCompiler;
import dev.forager.exec.expression.ExpressionText;
import dev.forager.exec.kernel.Application;
import dev.forager.exec.kernel.Cells;
import dev.forager.exec.kernel.Frame;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.Kernel;
import dev.forager.exec.kernel.KeyTable;
import dev.forager.exec.kernel.Positions;
import dev.forager.exec.kernel.RowFunction;
import dev.forager.plan.Expression;
import dev.forager.plan.Relation;
import dev.forager.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * A join's condition, split into the equalities that find rows and the rest that check them.
 *
 * @param residuals conditions over the left columns and then the lookup's
 */
record JoinCondition(Keys left, Keys lookup, List<Expression> residuals) {
  /** One side of the equalities. A row with NULL in a {@code required} key matches nothing. */
  record Keys(List<Kernel> all, List<Kernel> required) {
    private Keys() {
      this(new ArrayList<>(), new ArrayList<>());
    }

    ColumnVector[] evaluate(Positions rows) {
      return Kernel.evaluateAll(all, rows);
    }

    /** Sets {@code matchable} to the rows that have every required key. */
    void keepMatchable(Positions rows, Positions matchable) {
      matchable.set(rows.positions(), 0, rows.size());
      for (Kernel key : required) {
        ColumnVector values = key.evaluate(rows);
        int count = matchable.size();
        matchable.clear();
        for (int i = 0; i < count; i++) {
          if (!Vectors.isNull(values, matchable.get(i))) {
            matchable.add(matchable.get(i));
          }
        }
      }
    }
  }

  static JoinCondition of(
      Relation.Join join, InputColumns left, InputColumns lookup, ExpressionCompiler compiler) {
    compiler.condition(join.condition(), InputColumns.unknown(new Frame(), join.columns()));
    InputColumns shifted = InputColumns.unknown(lookup.frame(), left.columns()).followedBy(lookup);
    JoinCondition split = new JoinCondition(new Keys(), new Keys(), new ArrayList<>());
    for (Expression part : conjuncts(join.condition())) {
      if (!(part instanceof Expression.Syntax syntax
          && split.addKey(syntax, left, shifted, compiler))) {
        split.residuals.add(part);
      }
    }
    if (split.left.all.isEmpty()) {
      throw new UsageException(
          "Cannot join on "
              + ExpressionText.of(join.condition(), join.columns())
              + ": the condition needs an equality between a scalar of each side, such as a.id ="
              + " b.id, joined to the rest by AND.");
    }
    return split;
  }

  private boolean addKey(
      Expression.Syntax test,
      InputColumns leftScope,
      InputColumns lookupScope,
      ExpressionCompiler compiler) {
    if (test.token() != HiveParser.EQUAL && test.token() != HiveParser.EQUAL_NS) {
      return false;
    }
    int width = leftScope.columns().size();
    Optional<Expression> leftSide = sideThatReads(test, index -> index < width);
    Optional<Expression> lookupSide = sideThatReads(test, index -> index >= width);
    if (leftSide.isEmpty() || lookupSide.isEmpty()) {
      return false;
    }
    Kernel leftKey = compiler.compile(leftSide.get(), leftScope);
    Kernel lookupKey = compiler.compile(lookupSide.get(), lookupScope);
    if (!KeyTable.holds(leftKey.type()) || !KeyTable.holds(lookupKey.type())) {
      return false;
    }
    TypeInfo type = compiler.comparisonType(leftKey.type(), lookupKey.type());
    add(left, test, leftScope.frame(), compiler.cast(leftScope.frame(), leftKey, type));
    add(lookup, test, lookupScope.frame(), compiler.cast(lookupScope.frame(), lookupKey, type));
    return true;
  }

  private static void add(Keys keys, Expression.Syntax test, Frame frame, Kernel value) {
    TypeKind kind = TypeKind.of(value.type());
    Kernel key =
        kind == TypeKind.DOUBLE || kind == TypeKind.FLOAT ? withOneZero(frame, value) : value;
    keys.all.add(key);
    if (test.token() == HiveParser.EQUAL) {
      keys.required.add(key);
    }
  }

  /** 0.0 equals -0.0, but keys are compared by their bits. */
  private static Kernel withOneZero(Frame frame, Kernel real) {
    RowFunction plusZero =
        (arguments, row, out) -> {
          Cells.setReal(out, row, Cells.real(arguments[0], row) + 0.0);
          return true;
        };
    return new Application(
        frame, real.type(), "a join key", plusZero, List.of(real), Application.Purity.PURE);
  }

  private static Optional<Expression> sideThatReads(Expression.Syntax test, IntPredicate columns) {
    return test.children().stream()
        .filter(side -> ExpressionText.inputs(side).findAny().isPresent())
        .filter(side -> ExpressionText.inputs(side).allMatch(columns))
        .findFirst();
  }

  private static List<Expression> conjuncts(Expression condition) {
    return condition instanceof Expression.Syntax syntax && syntax.token() == HiveParser.KW_AND
        ? syntax.children().stream().flatMap(child -> conjuncts(child).stream()).toList()
        : List.of(condition);
  }
}
