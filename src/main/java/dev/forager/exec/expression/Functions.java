package dev.forager.exec.expression;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.forager.exec.builtin.NestedTypes;
import dev.forager.exec.udf.BuiltIns;
import dev.forager.plan.Column;
import dev.forager.plan.Environment;
import dev.forager.plan.Relation.Generate.TableCall;
import dev.forager.plan.Settings;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.Syntax;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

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
    return new Functions(new ExpressionCompiler(environment, configuration));
  }

  /** Loads Hive's type checker and functions, which takes a second or two, ahead of their use. */
  public static void warmUp() {
    Syntax column = new Syntax.Input(0);
    Syntax test = new Syntax.Node(HiveParser.EQUAL, "=", List.of(column, column));
    try (Functions functions = open(Environment.of(Settings.NONE), new Configuration(false))) {
      functions.typed(test, List.of(new Column("c", "string")));
    }
  }

  /** Whether Hive has an aggregate or window function of this name. */
  public static boolean isAggregate(String name) {
    return BuiltIns.isAggregate(name);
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
                FunctionRegistry::getCommonClassForUnionAll))
        .map(TypeInfo::getTypeName);
  }

  public ExpressionCompiler compiler() {
    return compiler;
  }

  @Override
  public void close() {
    compiler.close();
  }
}
