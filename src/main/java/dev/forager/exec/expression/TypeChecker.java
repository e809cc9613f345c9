package dev.forager.exec.expression;

import dev.forager.error.UsageException;
import dev.forager.exec.kernel.InputColumns;
import dev.forager.exec.udf.HiveSession;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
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
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** Types one expression with Hive's checker, and puts its complaints in the user's terms. */
final class TypeChecker {
  /** Far past what people write, and well within a thread's stack. */
  static final int MAX_DEPTH = 400;

  private final HiveSession session;
  private final InputColumns scope;
  private final RowResolver resolver = new RowResolver();

  /** The inputs and conversions of the expression, which Hive sees as columns named by number. */
  private final List<Syntax> leaves = new ArrayList<>();

  TypeChecker(HiveSession session, InputColumns scope) {
    this.session = session;
    this.scope = scope;
  }

  Syntax leaf(ExprNodeColumnDesc column) {
    return leaves.get(Integer.parseInt(column.getColumn()));
  }

  /** Hive's form of the expression. {@code types} hears the type of each node that Hive saw. */
  ExprNodeDesc check(Syntax expression, BiConsumer<Syntax, TypeInfo> types) {
    Checked checked = checked(commonOperands().convert(expression));
    checked.report(expression, checked.tree, types);
    return checked.root();
  }

  private Checked checked(Syntax expression) {
    ASTNode tree = tree(expression, 1);
    TypeCheckCtx context = new TypeCheckCtx(resolver, false, false);
    context.setUnparseTranslator(new UnparseTranslator(session.conf()));
    context.setAllowStatefulFunctions(true);
    try {
      Map<ASTNode, ExprNodeDesc> values = ExprNodeTypeCheck.genExprNode(tree, context);
      if (values.get(tree) == null) {
        throw new SemanticException(Objects.toString(context.getError(), "it is not a value"));
      }
      return new Checked(tree, values);
    } catch (SemanticException | RuntimeException | LinkageError e) {

      // An operand that fails by itself names the fault more exactly.
      if (expression instanceof Syntax.Node node) {
        node.operands().forEach(this::checked);
      }
      throw ExpressionText.refusal(expression, scope.columns(), e);
    }
  }

  /** The arguments of a table function, with those that fill one column in one type. */
  List<Syntax> withCommonTypes(String function, List<Syntax> arguments) {
    List<Syntax> converted = new ArrayList<>(arguments);
    commonOperands().convertOperands(function, converted);
    return converted;
  }

  private CommonOperands commonOperands() {
    return new CommonOperands(session, operand -> checked(operand).root().getTypeInfo());
  }

  private ASTNode tree(Syntax expression, int depth) {
    if (depth > MAX_DEPTH) {
      throw new UsageException(
          "Cannot compute an expression that is over " + MAX_DEPTH + " levels deep. Simplify it.");
    }
    if (!(expression instanceof Syntax.Node syntax)) {
      return column(expression);
    }
    if (syntax.token() == HiveParser.TOK_TIMESTAMPLOCALTZ
        || syntax.token() == HiveParser.TOK_TIMESTAMPLOCALTZLITERAL) {
      throw new UsageException(
          "Cannot use TIMESTAMP WITH LOCAL TIME ZONE: Forager does not support it. Use TIMESTAMP.");
    }
    ASTNode node = node(syntax.token(), syntax.text());
    String function = syntax.functionName();
    if (function != null) {
      session.require(function);
    }
    String name = syntax.name();
    int position = syntax.isFunction() ? -1 : 0;
    for (Syntax child : syntax.children()) {
      Syntax operand = function == null ? child : argument(function, child);
      Syntax meant =
          session.isHives(name) ? RegexLiterals.operand(name, position++, operand) : operand;
      node.addChild(tree(meant, depth + 1));
    }
    return node;
  }

  /** A function that may open files gets the path of an added file in place of its name. */
  Syntax argument(String function, Syntax argument) {
    if ((!session.isHives(function) || function.equals("in_file"))
        && argument instanceof Syntax.Node literal
        && literal.token() == HiveParser.StringLiteral) {
      String name = literal.text().substring(1, literal.text().length() - 1);
      return session
          .addedFile(name)
          .<Syntax>map(path -> Expression.Literal.of(path).syntax())
          .orElse(argument);
    }
    return argument;
  }

  private ASTNode column(Syntax leaf) {
    String name = Integer.toString(leaves.size());
    leaves.add(leaf);
    TypeInfo type =
        leaf instanceof Syntax.Convert convert
            ? TypeInfoUtils.getTypeInfoFromTypeString(convert.type())
            : scope.columns().get(((Syntax.Input) leaf).index()).typeInfo();
    resolver.put("input", name, new ColumnInfo(name, type, "input", false));
    ASTNode reference = node(HiveParser.TOK_TABLE_OR_COL, "TOK_TABLE_OR_COL");
    reference.addChild(node(HiveParser.Identifier, name));
    return reference;
  }

  private static ASTNode node(int token, String text) {
    return new ASTNode(new CommonToken(token, text));
  }

  /** A tree that Hive has checked, and what it made of each node. */
  private record Checked(ASTNode tree, Map<ASTNode, ExprNodeDesc> values) {
    ExprNodeDesc root() {
      return Objects.requireNonNull(values.get(tree));
    }

    /** The two trees have one shape, down to the conversions, which Hive sees as columns. */
    void report(Syntax written, ASTNode seen, BiConsumer<Syntax, TypeInfo> types) {
      if (written instanceof Syntax.Node node && node.token() == seen.getType()) {
        ExprNodeDesc value = values.get(seen);
        types.accept(node, value == null ? TypeInfoFactory.voidTypeInfo : value.getTypeInfo());
        for (int i = 0; i < node.children().size(); i++) {
          report(node.children().get(i), (ASTNode) seen.getChild(i), types);
        }
      }
    }
  }
}
