package dev.forager.exec.expression;

import static java.util.Objects.requireNonNull;

import dev.forager.error.UsageException;
import dev.forager.exec.call.KernelCall;
import dev.forager.exec.kernel.Constant;
import dev.forager.exec.kernel.Frame;
import dev.forager.exec.kernel.FunctionFailure;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.kernel.Kernel;
import dev.forager.exec.udf.AggregateFunction;
import dev.forager.exec.udf.HiveSession;
import dev.forager.exec.udf.TableFunction;
import dev.forager.plan.Column;
import dev.forager.plan.Environment;
import dev.forager.plan.Relation.Generate.TableCall;
import dev.forager.plan.expression.Determinism;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.Syntax;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeFieldDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/** Makes the kernels of expressions. It loads nothing of Hive's until an expression needs it. */
public final class ExpressionCompiler implements AutoCloseable {
  private final Environment environment;
  private final Configuration configuration;
  private final long seed;
  private final Coercions coercions;
  private @Nullable HiveSession session;

  ExpressionCompiler(Environment environment, Configuration configuration, long seed) {
    this.seed = seed;
    this.environment = environment;
    this.configuration = configuration;
    this.coercions = new Coercions(this::session, environment.settings());
  }

  public Environment environment() {
    return environment;
  }

  public Kernel compile(Expression expression, InputColumns scope) {
    return compile(expression.syntax(), scope, (node, type) -> {});
  }

  /** {@code types} hears what Hive's checker finds on the way. */
  Kernel compile(Syntax expression, InputColumns scope, BiConsumer<Syntax, TypeInfo> types) {
    if (expression instanceof Syntax.Input input) {
      return scope.kernel(input.index());
    }
    if (expression instanceof Syntax.Convert convert) {
      Kernel value = compile(convert.value(), scope, types);
      TypeInfo type = TypeInfoUtils.getTypeInfoFromTypeString(convert.type());
      String name = ExpressionText.of(convert.value(), scope.columns());
      return coercions.store(scope.frame(), value, type, name);
    }
    TypeChecker checker = new TypeChecker(session(), scope);
    CallCompiler calls =
        new CallCompiler(session(), coercions, environment.settings(), scope.frame());
    ExprNodeDesc typed = checker.check(expression, types);
    try {
      return new Builder(column -> compile(checker.leaf(column), scope, types), calls)
          .kernel(typed);
    } catch (FunctionFailure e) {
      // Only constants have been computed so far, so the script is at fault.
      throw new UsageException(requireNonNull(e.getMessage()));
    }
  }

  /** The columns of a projection, each compiled when it is first asked for. */
  public InputColumns project(List<Expression> values, List<Column> columns, InputColumns input) {
    return new InputColumns(
        input.frame(),
        columns,
        i -> cast(input.frame(), compile(values.get(i), input), columns.get(i).typeInfo()));
  }

  /** The same, in exactly the type that the expression says, also if it is a bare NULL. */
  public Kernel typed(Expression expression, InputColumns scope) {
    TypeInfo type = TypeInfoUtils.getTypeInfoFromTypeString(expression.type());
    return cast(scope.frame(), compile(expression, scope), type);
  }

  /** A vector whose first row is the value of a constant expression. */
  public ColumnVector constant(Expression constant) {
    return Constant.fold(typed(constant, InputColumns.unknown(new Frame(), List.of()))).vector();
  }

  /** An aggregate function, as it takes these arguments over such an input. */
  public AggregateFunction aggregate(
      String function, List<Expression> arguments, List<Column> input) {
    InputColumns scope = InputColumns.unknown(new Frame(), input);
    return new AggregateFunction(
        session(), function, arguments.stream().map(value -> typed(value, scope)).toList());
  }

  /** Compiles the expression of a {@code WHERE} or an {@code ON}. */
  public Kernel condition(Expression expression, InputColumns scope) {
    Kernel kernel = compile(expression, scope);
    if (!(kernel.type() instanceof PrimitiveTypeInfo)) {
      String text = ExpressionText.of(expression.syntax(), scope.columns());
      throw new UsageException(
          "Cannot use " + text + " as a condition: it is " + kernel.type() + ", not boolean.");
    }
    return cast(scope.frame(), kernel, TypeInfoFactory.booleanTypeInfo);
  }

  public Kernel cast(Frame frame, Kernel value, TypeInfo type) {
    return coercions.cast(frame, value, type);
  }

  Determinism determinism(String function) {
    return session().determinism(function.toLowerCase(Locale.ROOT));
  }

  boolean isTableFunction(String name) {
    FunctionInfo info = session().find(name.toLowerCase(Locale.ROOT));
    return info != null && info.isGenericUDTF();
  }

  boolean isAggregate(String name) {
    FunctionInfo info = session().find(name);
    return info != null && info.isGenericUDAF();
  }

  public TableFunction tableFunction(TableCall call, InputColumns scope) {
    List<Syntax> arguments = call.arguments().stream().map(Expression::syntax).toList();
    return tableFunction(call.function(), arguments, scope, (node, type) -> {});
  }

  TableFunction tableFunction(
      String function,
      List<Syntax> arguments,
      InputColumns scope,
      BiConsumer<Syntax, TypeInfo> types) {
    String name = function.toLowerCase(Locale.ROOT);
    TypeChecker checker = new TypeChecker(session(), scope);
    List<Kernel> kernels =
        checker.withCommonTypes(name, arguments).stream()
            .map(value -> compile(checker.argument(name, value), scope, types))
            .toList();
    return new TableFunction(session(), name, kernels);
  }

  /** Call it before kernels run, in case another compiler has had the thread since. */
  public void bind() {
    if (session != null) {
      session.bind();
    }
  }

  @Override
  public void close() {
    HiveSession open = session;
    session = null;
    if (open != null) {
      open.close();
    }
  }

  private HiveSession session() {
    if (session == null) {
      session = new HiveSession(environment, configuration, seed);
    }
    session.bind();
    return session;
  }

  /** Hive's checker may put one operand in several places, where it must have one value. */
  private final class Builder {
    private final Function<ExprNodeColumnDesc, Kernel> columns;
    private final CallCompiler calls;
    private final IdentityHashMap<ExprNodeDesc, Kernel> built = new IdentityHashMap<>();

    Builder(Function<ExprNodeColumnDesc, Kernel> columns, CallCompiler calls) {
      this.columns = columns;
      this.calls = calls;
    }

    Kernel kernel(ExprNodeDesc node) {
      Kernel kernel = built.get(node);
      if (kernel == null) {
        kernel = build(node);
        built.put(node, kernel);
      }
      return kernel;
    }

    private Kernel build(ExprNodeDesc node) {
      if (node instanceof ExprNodeColumnDesc column) {
        return columns.apply(column);
      }
      if (isLiteral(node)
          && node.getWritableObjectInspector() instanceof ConstantObjectInspector value) {
        return Constant.of(node.getTypeInfo(), value.getWritableConstantValue(), value);
      }
      List<Kernel> operands = new ArrayList<>();
      for (ExprNodeDesc child : node.getChildren()) {
        operands.add(kernel(child));
      }
      if (node instanceof ExprNodeFieldDesc field) {
        return calls.field(operands.get(0), field.getFieldName(), node.getTypeInfo());
      }
      ExprNodeGenericFuncDesc call = (ExprNodeGenericFuncDesc) node;
      String name = call.getFuncText().toLowerCase(Locale.ROOT);
      return calls.call(new KernelCall(name, operands, node.getTypeInfo()), call.getGenericUDF());
    }

    /** Calls such as current_database(), which only the type checker can compute, count too. */
    private boolean isLiteral(ExprNodeDesc node) {
      return node instanceof ExprNodeGenericFuncDesc call
          ? call.getChildren().isEmpty()
              && determinism(call.getFuncText()) == Determinism.DETERMINISTIC
          : node.getChildren() == null;
    }
  }
}
