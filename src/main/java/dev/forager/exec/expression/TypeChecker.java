package dev.forager.exec.expression;

import dev.forager.error.UsageException;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.udf.HiveSession;
import dev.forager.plan.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.antlr.runtime.CommonToken;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.apache.hadoop.hive.ql.parse.RowResolver;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.parse.UnparseTranslator;
import org.apache.hadoop.hive.ql.parse.type.ExprNodeTypeCheck;
import org.apache.hadoop.hive.ql.parse.type.TypeCheckCtx;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** Types one expression with Hive's checker, and puts its complaints in the user's terms. */
final class TypeChecker {
  /** Far past what people write, and well within a thread's stack. */
  static final int MAX_DEPTH = 400;

  private final HiveSession session;
  private final InputColumns scope;
  private final RowResolver resolver = new RowResolver();

  /** The inputs and conversions of the expression, which Hive sees as columns named by number. */
  private final List<Expression> leaves = new ArrayList<>();

  TypeChecker(HiveSession session, InputColumns scope) {
    this.session = session;
    this.scope = scope;
  }

  Expression leaf(ExprNodeColumnDesc column) {
    return leaves.get(Integer.parseInt(column.getColumn()));
  }

  ExprNodeDesc check(Expression expression) {
    return typed(commonOperands().convert(expression));
  }

  private ExprNodeDesc typed(Expression expression) {
    ASTNode tree = tree(expression, 1);
    TypeCheckCtx context = new TypeCheckCtx(resolver, false, false);
    context.setUnparseTranslator(new UnparseTranslator(session.conf()));
    context.setAllowStatefulFunctions(true);
    try {
      ExprNodeDesc typed = ExprNodeTypeCheck.genExprNode(tree, context).get(tree);
      if (typed == null) {
        throw new SemanticException(Objects.toString(context.getError(), "it is not a value"));
      }
      return typed;
    } catch (SemanticException | RuntimeException | LinkageError e) {

      // An operand that fails by itself names the fault more exactly.
      ExpressionText.operands(expression).forEach(this::typed);
      throw ExpressionText.refusal(expression, scope.columns(), e);
    }
  }

  /** The arguments of a table function, with those that fill one column in one type. */
  List<Expression> withCommonTypes(String function, List<Expression> arguments) {
    List<Expression> converted = new ArrayList<>(arguments);
    commonOperands().convertOperands(function, converted);
    return converted;
  }

  private CommonOperands commonOperands() {
    return new CommonOperands(session, operand -> typed(operand).getTypeInfo());
  }

  private ASTNode tree(Expression expression, int depth) {
    if (depth > MAX_DEPTH) {
      throw new UsageException(
          "Cannot compute an expression that is over " + MAX_DEPTH + " levels deep. Simplify it.");
    }
    if (!(expression instanceof Expression.Syntax syntax)) {
      return column(expression);
    }
    if (syntax.token() == HiveParser.TOK_TIMESTAMPLOCALTZ
        || syntax.token() == HiveParser.TOK_TIMESTAMPLOCALTZLITERAL) {
      throw new UsageException(
          "Cannot use TIMESTAMP WITH LOCAL TIME ZONE: Forager does not support it. Use TIMESTAMP.");
    }
    ASTNode node = node(syntax.token(), syntax.text());
    String function = ExpressionText.functionName(syntax);
    if (function != null) {
      session.require(function);
    }
    String name = ExpressionText.name(syntax);
    int position = syntax.token() == HiveParser.TOK_FUNCTION ? -1 : 0;
    for (Expression child : syntax.children()) {
      Expression operand = function == null ? child : argument(function, child);
      Expression meant =
          session.isHives(name) ? RegexLiterals.operand(name, position++, operand) : operand;
      node.addChild(tree(meant, depth + 1));
    }
    return node;
  }

  /** A function that may open files gets the path of an added file in place of its name. */
  Expression argument(String function, Expression argument) {
    if ((!session.isHives(function) || function.equals("in_file"))
        && argument instanceof Expression.Syntax literal
        && literal.token() == HiveParser.StringLiteral) {
      String name = literal.text().substring(1, literal.text().length() - 1);
      return session.files().pathOf(name).map(TypeChecker::literal).orElse(argument);
    }
    return argument;
  }

  private static Expression literal(String text) {
    String escaped = text.replace("\\", "\\\\").replace("'", "\\'");
    return new Expression.Syntax(HiveParser.StringLiteral, "'" + escaped + "'", List.of());
  }

  private ASTNode column(Expression leaf) {
    String name = Integer.toString(leaves.size());
    leaves.add(leaf);
    TypeInfo type =
        leaf instanceof Expression.Convert convert
            ? TypeInfoUtils.getTypeInfoFromTypeString(convert.type())
            : scope.columns().get(((Expression.Input) leaf).index()).typeInfo();
    resolver.put("input", name, new ColumnInfo(name, type, "input", false));
    ASTNode reference = node(HiveParser.TOK_TABLE_OR_COL, "TOK_TABLE_OR_COL");
    reference.addChild(node(HiveParser.Identifier, name));
    return reference;
  }

  private static ASTNode node(int token, String text) {
    return new ASTNode(new CommonToken(token, text));
  }
}
