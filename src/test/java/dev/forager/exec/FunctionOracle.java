package dev.forager.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.exec.expression.Functions;
import dev.forager.plan.Column;
import dev.forager.plan.Environment;
import dev.forager.plan.Relation;
import dev.forager.vector.RandomValues;
import dev.forager.vector.RowText;
import dev.forager.vector.ValueReader;
import dev.forager.vector.ValueWriter;
import dev.forager.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluator;
import org.apache.hadoop.hive.ql.exec.ExprNodeEvaluatorFactory;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.RowResolver;
import org.apache.hadoop.hive.ql.parse.type.ExprNodeTypeCheck;
import org.apache.hadoop.hive.ql.parse.type.TypeCheckCtx;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;

/** Hive's own type checker and row evaluator, with nothing of Forager's between. */
final class FunctionOracle {
  private static final HiveConf DEFAULTS = new HiveConf();

  private final HiveConf conf = new HiveConf(DEFAULTS);
  private final SessionState state;

  FunctionOracle(Environment environment) {
    environment.settings().values().forEach(conf::set);
    conf.setVar(HiveConf.ConfVars.HIVE_SESSION_ID, "oracle");
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    state = new SessionState(conf);
    Thread.currentThread().setContextClassLoader(loader);
  }

  /** Asserts that Forager gives Hive's type, and Hive's value for each row. */
  static void assertAgrees(
      Environment environment, String columnList, List<List<Object>> rows, String... expressions) {
    Relation.Scan scan = Sql.scan(0, columnList);
    FunctionOracle oracle = new FunctionOracle(environment);
    for (String expression : expressions) {
      List<String> actual;
      Relation select;
      try (Functions functions = Sql.open(environment)) {
        select = Sql.select(functions, scan, expression);
        actual = Sql.run(functions, select, rows);
      }
      List<String> expected = oracle.evaluate(expression, scan.columns(), rows, select.columns());
      assertThat(actual).as(expression).hasSameSizeAs(expected);
      for (int i = 0; i < rows.size(); i++) {
        if (!actual.get(i).equals(expected.get(i))) {
          assertThat(actual.get(i))
              .as("%s of %s", expression, rows.get(i))
              .isEqualTo(expected.get(i));
        }
      }
    }
  }

  /** Hive's value for each row. Its type must be that of the one column of {@code output}. */
  List<String> evaluate(
      String expression, List<Column> input, List<List<Object>> rows, List<Column> output) {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    SessionState.setCurrentSessionState(state);
    try {
      RowResolver resolver = new RowResolver();
      input.forEach(
          c -> resolver.put("t", c.name(), new ColumnInfo(c.name(), c.typeInfo(), "t", false)));
      ASTNode tree = Sql.syntax(expression);
      ExprNodeDesc typed =
          ExprNodeTypeCheck.genExprNode(tree, new TypeCheckCtx(resolver)).get(tree);
      assertThat(output.get(0).type()).as(expression).isEqualTo(typed.getTypeString());

      List<ObjectInspector> java =
          input.stream().map(c -> RandomValues.inspector(c.typeInfo())).toList();
      List<ObjectInspector> writable =
          input.stream().map(c -> ValueReader.of(c.typeInfo()).inspector()).toList();
      List<String> names = input.stream().map(Column::name).toList();
      ObjectInspector javaRow =
          ObjectInspectorFactory.getStandardStructObjectInspector(names, java);
      ExprNodeEvaluator<?> evaluator = ExprNodeEvaluatorFactory.get(typed, conf);
      ObjectInspector result =
          evaluator.initialize(
              ObjectInspectorFactory.getStandardStructObjectInspector(names, writable));
      ValueWriter writer = ValueWriter.of(typed.getTypeInfo(), result);
      RowText text = new RowText(output);
      VectorizedRowBatch batch = Vectors.batch(output);
      List<String> values = new ArrayList<>();
      for (List<Object> row : rows) {
        Object writables =
            ObjectInspectorUtils.copyToStandardObject(
                row, javaRow, ObjectInspectorUtils.ObjectInspectorCopyOption.WRITABLE);
        batch.reset();
        writer.write(evaluator.evaluate(writables), batch.cols[0], 0);
        values.add(text.cells(batch, 0).get(0));
      }
      return values;
    } catch (HiveException e) {
      throw new IllegalArgumentException(expression, e);
    } finally {
      SessionState.detachSession();
      Thread.currentThread().setContextClassLoader(loader);
    }
  }
}
