package dev.forager.exec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.exec.exchange.TaskContext;
import dev.forager.exec.exchange.Transport;
import dev.forager.exec.expression.Functions;
import dev.forager.exec.memory.MemoryPool;
import dev.forager.plan.Column;
import dev.forager.plan.Environment;
import dev.forager.plan.Join;
import dev.forager.plan.Relation;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.plan.Source;
import dev.forager.plan.TableName;
import dev.forager.plan.expression.AggregateCall;
import dev.forager.plan.expression.Expression;
import dev.forager.plan.expression.Syntax;
import dev.forager.plan.stage.Stage;
import dev.forager.plan.stage.StagePlan;
import dev.forager.source.StageTask;
import dev.forager.sql.optimizer.LogicalPlan;
import dev.forager.sql.optimizer.Optimizer;
import dev.forager.sql.stage.Sizes;
import dev.forager.sql.stage.StagePlanner;
import dev.forager.task.shuffle.BlockStore;
import dev.forager.vector.BatchSink;
import dev.forager.vector.RandomValues;
import dev.forager.vector.RowText;
import dev.forager.vector.ValueWriter;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.ParseException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Builds expressions and batches from text, and runs relations, for the tests. */
public final class Sql {
  public static final Environment UTC = environment(Map.of());

  private Sql() {}

  static Environment environment(Map<String, String> settings) {
    return Environment.of(new Settings(settings).over(Map.of(Setting.TIME_ZONE.key(), "UTC")));
  }

  public static Functions open(Environment environment) {
    return Functions.open(environment, new Configuration(false));
  }

  /** Columns from a text such as {@code a int, m map<string,int>}. */
  public static List<Column> columns(String list) {
    return Arrays.stream(list.split(", "))
        .filter(column -> !column.isEmpty())
        .map(column -> column.split(" ", 2))
        .map(parts -> new Column(parts[0], parts[1]))
        .toList();
  }

  public static Relation.Scan scan(int source, String columns) {
    return new Relation.Scan(source, columns(columns));
  }

  static ASTNode syntax(String text) {
    try {
      return new ParseDriver().parseExpression(text);
    } catch (ParseException e) {
      throw new IllegalArgumentException(text, e);
    }
  }

  static Syntax parse(String text, List<Column> input) {
    return resolve(syntax(text), input.stream().map(Column::name).toList());
  }

  public static Expression typed(Functions functions, String text, List<Column> input) {
    return functions.typed(parse(text, input), input);
  }

  private static Syntax resolve(ASTNode node, List<String> names) {
    if (node.getType() == HiveParser.TOK_TABLE_OR_COL) {
      return new Syntax.Input(names.indexOf(node.getChild(0).getText()));
    }
    List<Syntax> children =
        IntStream.range(0, node.getChildCount())
            .mapToObj(i -> resolve((ASTNode) node.getChild(i), names))
            .toList();
    return new Syntax.Node(node.getType(), node.getText(), children);
  }

  public static Relation select(Functions functions, Relation input, String... values) {
    return project(
        input, Arrays.stream(values).map(text -> typed(functions, text, input.columns())).toList());
  }

  static Relation project(Relation input, List<Expression> values) {
    List<Column> columns =
        IntStream.range(0, values.size())
            .mapToObj(i -> new Column("c" + i, values.get(i).type()))
            .toList();
    return new Relation.Project(input, values, columns);
  }

  public static Relation where(Functions functions, Relation input, String condition) {
    return new Relation.Filter(input, typed(functions, condition, input.columns()));
  }

  public static Relation join(
      Functions functions, Relation left, Relation lookup, String condition, boolean outer) {
    List<Column> both = Stream.concat(left.columns().stream(), lookup.columns().stream()).toList();
    return new Join(
        left, lookup, typed(functions, condition, both), outer ? Join.Kind.LEFT : Join.Kind.INNER);
  }

  public static Relation lateral(
      Functions functions, Relation input, boolean outer, String function, String... arguments) {
    List<Syntax> values =
        Arrays.stream(arguments).map(text -> parse(text, input.columns())).toList();
    return new Relation.Generate(input, functions.typed(function, values, input.columns()), outer);
  }

  static Relation count(Relation input) {
    AggregateCall count = new AggregateCall("count", List.of(), Expression.Literal.TRUE, "bigint");
    return new Relation.Aggregate(input, List.of(), List.of(count), columns("n bigint"));
  }

  static List<Object> row(Object... values) {
    return Arrays.asList(values);
  }

  /** Rows of one column. */
  static List<List<Object>> each(Object... values) {
    return Arrays.stream(values).map(value -> row(value)).toList();
  }

  static void feed(BatchSink sink, List<Column> columns, Set<Integer> read, List<List<Object>> rows)
      throws IOException {
    VectorizedRowBatch batch = Vectors.batch(columns);
    for (int start = 0; start < rows.size(); start += Vectors.BATCH_ROWS) {
      batch.reset();
      batch.size = Math.min(rows.size() - start, Vectors.BATCH_ROWS);
      for (int i = 0; i < columns.size(); i++) {
        if (!read.contains(i)) {
          batch.cols[i] = null;
          continue;
        }
        TypeInfo type = columns.get(i).typeInfo();
        ValueWriter writer = ValueWriter.of(type, RandomValues.inspector(type));
        for (int row = 0; row < batch.size; row++) {
          writer.write(rows.get(start + row).get(i), batch.cols[i], row);
        }
      }
      sink.accept(batch);
    }
  }

  /** An output that adds each row to the list, with bars between its cells. */
  static QueryRun.Output collect(Relation relation, List<String> lines) {
    RowText text = new RowText(relation.columns());
    return new QueryRun.Output(
        relation,
        batch -> {
          assertThat(batch.size).isBetween(1, Vectors.BATCH_ROWS);
          for (int i = 0; i < batch.size; i++) {
            lines.add(String.join("|", text.cells(batch, Vectors.row(batch, i))));
          }
        });
  }

  /** Runs each stage in one task, with the rows of each source in the order of their numbers. */
  @SafeVarargs
  static List<String> run(Functions functions, Relation relation, List<List<Object>>... sources) {
    Settings settings = functions.compiler().environment().settings();
    List<Source> tables =
        IntStream.range(0, sources.length).mapToObj(number -> source(relation, number)).toList();
    LogicalPlan optimized =
        Optimizer.optimize(new LogicalPlan(tables, List.of(relation)), functions);
    StagePlan plan =
        StagePlanner.plan(optimized, new Sizes(source -> 0, 1, settings), false, functions);
    List<String> lines = new ArrayList<>();
    try (BlockStore store = new BlockStore(plan)) {
      for (Stage stage : plan.stages()) {
        Transport blocks =
            store.transport(new StageTask(plan.stages().indexOf(stage), 0, List.of()), store::add);
        TaskContext task =
            new TaskContext(
                functions.compiler(), MemoryPool.forOperators(settings, 1), blocks, () -> {});
        try (QueryRun run =
            QueryRun.open(
                stage, plan.exchanges(), output -> collect(relation, lines).sink(), task)) {
          for (int source : new TreeSet<>(stage.sources())) {
            feed(
                run.input(source),
                tables.get(source).columns(),
                run.columnsRead(source),
                sources[source]);
          }
          run.emitValues();
          run.receive(0);
          run.finish();
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return lines;
  }

  private static Source source(Relation relation, int number) {
    List<Column> columns =
        relation
            .tree()
            .filter(each -> each instanceof Relation.Scan scan && scan.source() == number)
            .findAny()
            .orElseThrow()
            .columns();
    return new Source(new TableName("default", "t" + number), columns, List.of(), List.of(), true);
  }
}
