package dev.forager.exec.expression;

import dev.forager.exec.kernel.Frame;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.plan.Column;
import dev.forager.plan.Relation.Generate.TableCall;
import dev.forager.plan.expression.Determinism;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.Syntax;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Makes typed expressions of syntax. It compiles the whole once, which also finds its faults, and
 * notes the type that Hive's checker gives each part on the way.
 */
final class ExpressionTyper {
  private final ExpressionCompiler compiler;
  private final InputColumns input;
  private final IdentityHashMap<Syntax, TypeInfo> types = new IdentityHashMap<>();

  ExpressionTyper(ExpressionCompiler compiler, List<Column> input) {
    this.compiler = compiler;
    this.input = InputColumns.unknown(new Frame(), input);
  }

  Expression typed(Syntax syntax) {
    types.put(syntax, compile(syntax));
    return withTypes(syntax);
  }

  TableCall typed(String function, List<Syntax> arguments) {
    List<Column> columns = compiler.tableFunction(function, arguments, input, types::put).columns();
    return new TableCall(
        function,
        compiler.determinism(function),
        arguments.stream().map(this::withTypes).toList(),
        columns);
  }

  private TypeInfo compile(Syntax syntax) {
    return compiler.compile(syntax, input, types::put).type();
  }

  private Expression withTypes(Syntax syntax) {
    if (syntax instanceof Syntax.Input column) {
      return new Expression.Input(
          column.index(), input.kernel(column.index()).type().getTypeName());
    }
    if (syntax instanceof Syntax.Convert convert) {
      return new Expression.Convert(withTypes(convert.value()), convert.type());
    }
    Syntax.Node node = (Syntax.Node) syntax;
    // The checker saw a changed copy of a few nodes, such as a file's name as its path.
    TypeInfo noted = types.get(node);
    String type = (noted == null ? compile(node) : noted).getTypeName();
    if (!node.isFunction() && node.operands().isEmpty()) {
      return new Expression.Literal(node, type);
    }
    String function = node.functionName();
    return new Expression.Call(
        node.withOperands(List.of()),
        function == null ? Determinism.DETERMINISTIC : compiler.determinism(function),
        node.operands().stream().map(this::withTypes).toList(),
        type);
  }
}
