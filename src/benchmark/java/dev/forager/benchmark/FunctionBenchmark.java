package dev.forager.benchmark;

import dev.forager.exec.QueryRun;
import dev.forager.exec.expression.Functions;
import dev.forager.plan.Column;
import dev.forager.plan.Environment;
import dev.forager.plan.Relation;
import dev.forager.plan.Settings;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.Syntax;
import dev.forager.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.ParseException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.Blackhole;

/** One expression over the sample columns. JMH's {@code -p sql=...} times any other. */
public class FunctionBenchmark extends PerRow {
  @Param({
    "regexp_extract(url, 'id=([0-9]+)', 1)",
    "parse_url(url, 'HOST')",
    "split(url, '/')[3]",
    "date_format(seen, 'yyyyMMddHH')",
    "md5(ip)",
    "price * 1.19"
  })
  public String sql;

  private final List<VectorizedRowBatch> batches = Samples.batches();
  private Functions functions;
  private QueryRun run;

  @Setup
  public void open(Blackhole sink) throws IOException, ParseException {
    functions = Functions.open(Environment.of(Settings.NONE), Storage.configuration(Settings.NONE));
    Expression value =
        functions.typed(bind(new ParseDriver().parseExpression(sql)), Samples.COLUMNS);
    Column result = new Column("result", value.type());
    Relation query =
        new Relation.Project(
            new Relation.Scan(0, Samples.COLUMNS), List.of(value), List.of(result));
    run = QueryRun.open(List.of(new QueryRun.Output(query, sink::consume)), functions);
  }

  @Benchmark
  public void evaluate() throws IOException {
    for (VectorizedRowBatch batch : batches) {
      run.input(0).accept(batch);
    }
  }

  @TearDown
  public void close() {
    run.close();
    functions.close();
  }

  private static Syntax bind(ASTNode node) {
    if (node.getType() == HiveParser.TOK_TABLE_OR_COL) {
      List<String> names = Samples.COLUMNS.stream().map(Column::name).toList();
      return new Syntax.Input(names.indexOf(node.getChild(0).getText()));
    }
    List<Syntax> children = new ArrayList<>();
    for (int i = 0; i < node.getChildCount(); i++) {
      children.add(bind((ASTNode) node.getChild(i)));
    }
    return new Syntax.Node(node.getType(), node.getText(), children);
  }
}
