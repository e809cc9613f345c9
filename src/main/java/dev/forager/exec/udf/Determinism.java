package dev.forager.exec.udf;

import dev.forager.exec.expression.ExpressionText;
import dev.forager.plan.Expression;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.jspecify.annotations.Nullable;

/** What may be assumed about the results of a function, from the most to the least. */
public enum Determinism {
  /** Equal arguments give equal results, so calls may be shared, remembered and made early. */
  DETERMINISTIC,
  /** Each call in the script is made for itself, for each row that needs its value. */
  VOLATILE,
  /** It says that it depends on the rows before, so it must see all of them, in their order. */
  STATEFUL;

  /** That of an expression, as far as it calls the functions that come with Hive. */
  public static Determinism ofBuiltIns(Expression expression) {
    return of(expression, name -> ofBuiltIn(BuiltIns.registered(name)));
  }

  public static Determinism of(Expression expression, Function<String, Determinism> functions) {
    if (expression instanceof Expression.Convert convert) {
      return of(convert.value(), functions);
    }
    if (!(expression instanceof Expression.Syntax syntax)) {
      return DETERMINISTIC;
    }
    List<Expression> operands = syntax.children();
    return Stream.concat(
            Stream.ofNullable(ExpressionText.functionName(syntax)).map(functions),
            operands.stream().map(operand -> of(operand, functions)))
        .max(Comparator.naturalOrder())
        .orElse(DETERMINISTIC);
  }

  static Determinism ofBuiltIn(@Nullable FunctionInfo function) {
    if (function == null || !function.isGenericUDF()) {
      return DETERMINISTIC;
    }
    GenericUDF instance = function.getGenericUDF();
    if (FunctionRegistry.isStateful(instance)) {
      return STATEFUL;
    }
    return FunctionRegistry.isConsistentWithinQuery(instance) ? DETERMINISTIC : VOLATILE;
  }

  /** Every UDF inherits "deterministic", counters too, so only a class's own word counts. */
  static Determinism ofUsers(FunctionInfo function) {
    Determinism inherited = ofBuiltIn(function);
    UDFType own = function.getFunctionClass().getDeclaredAnnotation(UDFType.class);
    boolean claimed = own != null && own.deterministic();
    return inherited == DETERMINISTIC && !claimed ? VOLATILE : inherited;
  }
}
