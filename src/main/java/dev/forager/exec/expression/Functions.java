package dev.forager.exec.expression;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.forager.exec.builtin.NestedTypes;
import dev.forager.exec.kernel.Constant;
import dev.forager.exec.kernel.Frame;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.udf.BuiltIns;
import dev.forager.plan.Column;
import dev.forager.plan.Environment;
import dev.forager.plan.Relation.Generate.TableCall;
import dev.forager.plan.Settings;
import dev.forager.plan.expression.AggregateCall;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.Syntax;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/**
 * The functions of one session: Hive's, Forager's own and the user's. Opening it is cheap. Once
 * Hive's functions are needed it binds state to the thread, so close it on the thread that used it.
 */
public final class Functions implements AutoCloseable {
  private final ExpressionCompiler compiler;

  private Functions(ExpressionCompiler compiler) {
    this.compiler = compiler;
  }

  public static Functions open(Environment environment, Configuration configuration) {
    return open(environment, configuration, ThreadLocalRandom.current().nextLong());
  }

  /** The same, with the seed of every {@code rand()}. */
  public static Functions open(Environment environment, Configuration configuration, long seed) {
    return new Functions(new ExpressionCompiler(environment, configuration, seed));
  }

  /** Loads Hive's type checker and functions, which takes a second or two, ahead of their use. */
  public static void warmUp() {
    Syntax column = new Syntax.Input(0);
    Syntax test = new Syntax.Node(HiveParser.EQUAL, "=", List.of(column, column));
    try (Functions functions = open(Environment.of(Settings.NONE), new Configuration(false))) {
      functions.typed(test, List.of(new Column("c", "string")));
    }
  }

  /** Whether the lower-case name is that of an aggregate, or of a function that only ranks. */
  public boolean isAggregate(String name) {
    return compiler.isAggregate(name);
  }

  /** The call of an aggregate function, with its type. */
  public AggregateCall aggregate(String function, List<Expression> arguments, List<Column> input) {
    String type = compiler.aggregate(function, arguments, input).type().getTypeName();
    return new AggregateCall(function, arguments, Expression.Literal.TRUE, type);
  }

  /** The type in which {@code =} compares values of the two. */
  public String comparisonType(String one, String other) {
    return one.equals(other)
        ? one
        : CallCompiler.comparisonType(
                TypeInfoUtils.getTypeInfoFromTypeString(one),
                TypeInfoUtils.getTypeInfoFromTypeString(other))
            .getTypeName();
  }

  /** The value of an expression that is constant, as {@code ValueReader} gives it. */
  public @Nullable Object valueOf(Expression constant) {
    return Constant.fold(compiler.typed(constant, InputColumns.unknown(new Frame(), List.of())))
        .value();
  }

  /** Whether the lower-case name is that of a user's function. */
  public boolean isUsers(String name) {
    return compiler.environment().functions().containsKey(name);
  }

  /** Whether Hive or Forager has a function of this name. */
  public static boolean isBuiltIn(String name) {
    return BuiltIns.exists(name);
  }

  public boolean isTableFunction(String name) {
    return compiler.isTableFunction(name);
  }

  /**
   * The expression with its types.
   *
   * @throws dev.forager.error.UsageException if it cannot be computed from such input
   */
  @CanIgnoreReturnValue
  public Expression typed(Syntax expression, List<Column> input) {
    return new ExpressionTyper(compiler, input).typed(expression);
  }

  /** The call of a table function with its types, and its columns under the names that it gives. */
  public TableCall typed(String function, List<Syntax> arguments, List<Column> input) {
    return new ExpressionTyper(compiler, input).typed(function, arguments);
  }

  /** The type of a {@code UNION ALL} of columns of the two types, if they go together. */
  public Optional<String> commonType(String one, String other) {
    return Optional.ofNullable(
            NestedTypes.common(
                TypeInfoUtils.getTypeInfoFromTypeString(one),
                TypeInfoUtils.getTypeInfoFromTypeString(other),
                Functions::commonScalar))
        .map(TypeInfo::getTypeName);
  }

  /** Hive's rule for unions keeps a decimal as it is, however many digits the other number has. */
  private static @Nullable TypeInfo commonScalar(TypeInfo one, TypeInfo other) {
    TypeInfo common = FunctionRegistry.getCommonClassForUnionAll(one, other);
    return common instanceof DecimalTypeInfo ? FunctionRegistry.getCommonClass(one, other) : common;
  }

  public Settings settings() {
    return compiler.environment().settings();
  }

  public ExpressionCompiler compiler() {
    return compiler;
  }

  @Override
  public void close() {
    compiler.close();
  }
}
