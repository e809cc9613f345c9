package dev.forager.exec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.forager.error.ForagerException;
import dev.forager.error.UsageException;
import dev.forager.exec.expression.Functions;
import dev.forager.plan.Environment;
import dev.forager.plan.Relation;
import dev.forager.plan.Settings;
import dev.forager.vector.BatchSink;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredObject;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UserFunctionsTest {
  private static final AtomicInteger CALLS = new AtomicInteger();
  private static final Relation.Scan WORDS = Sql.scan(0, "s string");

  @TempDir Path folder;
  private Functions functions;

  /** Fails on "bad". */
  @SuppressWarnings("deprecation")
  public static class Shout extends UDF {
    public String evaluate(String text) {
      CALLS.incrementAndGet();
      if ("bad".equals(text)) {
        throw new IllegalStateException("no shouting at\u001b bad");
      }
      return text == null ? null : text + "!";
    }
  }

  @UDFType(deterministic = true)
  public static class PureShout extends Shout {}

  /** Keeps state without saying so, as many do. */
  @SuppressWarnings("deprecation")
  public static class Rank extends UDF {
    private int rank;

    public int evaluate(String key) {
      return ++rank;
    }

    public int evaluate() {
      return ++rank;
    }
  }

  @UDFType(stateful = true)
  public static class Sequence extends Rank {}

  /** Looks where a Hive task has the added files, and does not mind if they are missing. */
  @SuppressWarnings("deprecation")
  public static class Careless extends UDF {
    public boolean evaluate() {
      return new File("./words.txt").exists() || new File("LICENSE").exists();
    }
  }

  /** Gives a setting, the file at its argument, and the resource words.txt. */
  public static class Reader extends GenericUDF {
    private String setting;

    @Override
    public void configure(MapredContext context) {
      setting = context.getJobConf().get("my.setting");
    }

    @Override
    public ObjectInspector initialize(ObjectInspector[] arguments) {
      return PrimitiveObjectInspectorFactory.javaStringObjectInspector;
    }

    @Override
    public Object evaluate(DeferredObject[] arguments) throws HiveException {
      try (InputStream in =
          Thread.currentThread().getContextClassLoader().getResourceAsStream("words.txt")) {
        return setting
            + Files.readString(Path.of(arguments[0].get().toString()))
            + new String(in.readAllBytes(), UTF_8);
      } catch (IOException e) {
        throw new HiveException(e);
      }
    }

    @Override
    public void close() {
      CALLS.incrementAndGet();
    }

    @Override
    public String getDisplayString(String[] children) {
      return "reader";
    }
  }

  /** A row for each character, and "end" as it closes. */
  public static class Letters extends GenericUDTF {
    @Override
    public StructObjectInspector initialize(StructObjectInspector arguments) {
      return ObjectInspectorFactory.getStandardStructObjectInspector(
          List.of("letter"), List.of(PrimitiveObjectInspectorFactory.javaStringObjectInspector));
    }

    @Override
    public void process(Object[] arguments) throws HiveException {
      if (arguments[0] == null) {
        throw new HiveException("no text");
      }
      for (char letter : arguments[0].toString().toCharArray()) {
        try {
          forward(new Object[] {String.valueOf(letter)});
        } catch (RuntimeException e) {
          throw new HiveException("wrapped", e);
        }
      }
    }

    @Override
    public void close() throws HiveException {
      forward(List.of("end"));
    }
  }

  @BeforeEach
  void open() throws IOException {
    Path words =
        Files.writeString(Files.createDirectory(folder.resolve("it's")).resolve("words.txt"), "w");
    Map<String, String> classes =
        new HashMap<>(
            Map.of(
                "shout",
                Shout.class.getName(),
                "db.shout",
                Shout.class.getName(),
                "trim",
                Shout.class.getName(),
                "pure",
                PureShout.class.getName(),
                "my_rank",
                Rank.class.getName(),
                "reader",
                Reader.class.getName(),
                "letters",
                Letters.class.getName(),
                "lost",
                "com.example.Lost",
                "odd",
                String.class.getName()));
    classes.put("sequence", Sequence.class.getName());
    classes.put("careless", Careless.class.getName());
    Settings settings = Sql.UTC.settings().with("my.setting", "s");
    functions =
        Sql.open(
            new Environment(
                settings,
                List.of(),
                List.of(words.toString()),
                classes,
                "default",
                "u",
                Instant.EPOCH));
    CALLS.set(0);
  }

  @AfterEach
  void close() {
    functions.close();
  }

  @Test
  void userFunctionsGoBeforeHives() {
    assertThat(select(Sql.each(" a", null), "SHOUT(s)", "db.shout(s)", "`trim`(s)"))
        .containsExactly(" a!| a!| a!", "NULL|NULL|NULL");
  }

  @Test
  void aFailureGivesTheFunctionsNameAndWords() {
    assertThatThrownBy(() -> select(Sql.each("bad"), "upper(shout(s))"))
        .isInstanceOf(ForagerException.class)
        .isNotInstanceOf(UsageException.class)
        .hasMessage("Cannot compute shout: no shouting at\\x1b bad");
    assertThatThrownBy(() -> select(List.of(), "lost(s)"))
        .hasMessageContaining("no class com.example.Lost");
    assertThatThrownBy(() -> select(List.of(), "odd(s)"))
        .hasMessageStartingWith("Cannot load the function odd");
  }

  @Test
  void aBranchSeesOnlyItsRows() {
    assertThat(
            select(
                Sql.each("a", "bad"),
                "if(s = 'bad', '', shout(s))",
                "case when s = 'bad' then 'x' when shout(s) = '' then 'y' else shout(s) end",
                "coalesce(nullif(s, 'a'), shout(s))",
                "s <> 'bad' and shout(s) = 'a!'",
                "s = 'bad' or shout(s) = ''"))
        .containsExactly("a!|a!|a!|true|false", "|x|bad|false|true");
  }

  @Test
  void filtersAndInsertsShareACallAndSkipUnusedOnes() throws IOException {
    Relation inner =
        Sql.select(
            functions, Sql.where(functions, WORDS, "pure(s) <> 'a!'"), "pure(s)", "pure('b' || s)");
    List<String> first = new ArrayList<>();
    List<String> second = new ArrayList<>();
    List<QueryRun.Output> outputs =
        List.of(
            Sql.collect(Sql.select(functions, inner, "c0"), first),
            Sql.collect(Sql.select(functions, WORDS, "upper(pure(s))"), second));
    try (QueryRun run = QueryRun.open(outputs, functions)) {
      Sql.feed(run.input(0), WORDS.columns(), Set.of(0), Sql.each("a", "ad"));
      run.finish();
    }
    assertThat(first).containsExactly("ad!");
    assertThat(second).containsExactly("A!", "AD!");
    assertThat(CALLS).hasValue(2);
  }

  @Test
  void onlyAFunctionThatClaimsToBePureIsSparedRepeatedValues() {
    assertThat(select(Sql.each("a", "a", "a"), "my_rank(s)", "pure(s)"))
        .containsExactly("1|a!", "2|a!", "3|a!");
    assertThat(CALLS).hasValue(1);
  }

  @Test
  void aFunctionThatClaimsNothingIsNeitherSharedNorFolded() {
    assertThat(
            select(
                Sql.each("a", "a"),
                "my_rank('x')",
                "my_rank()",
                "my_rank(s)",
                "if(my_rank(s) = 1, 0, my_rank(s))"))
        .containsExactly("1|1|1|0", "2|2|2|1");
  }

  @Test
  void aStatefulColumnSeesTheRowsThatALaterFilterDrops() {
    Relation numbered = Sql.select(functions, WORDS, "s", "sequence()");
    assertThat(
            Sql.run(
                functions,
                Sql.where(functions, numbered, "c0 <> 'a'"),
                Sql.each("a", "b", "a", "c")))
        .containsExactly("b|2", "c|4");
  }

  @Test
  void aFunctionThatWouldMissAnAddedFileIsRefused() {
    assertThatThrownBy(() -> select(Sql.each("a"), "careless()"))
        .isInstanceOf(UsageException.class)
        .hasMessageStartingWith(
            "Cannot load the function careless: it opens words.txt in the working folder");
  }

  @Test
  void aFunctionMayOpenAnAddedFileThatIsInTheWorkingFolder() throws IOException {
    String copy = Files.copy(Path.of("LICENSE"), folder.resolve("LICENSE")).toString();
    try (Functions here =
        Sql.open(
            new Environment(
                Sql.UTC.settings(),
                List.of(),
                List.of(copy),
                Map.of("careless", Careless.class.getName()),
                "default",
                "u",
                Instant.EPOCH))) {
      assertThat(Sql.run(here, Sql.select(here, WORDS, "careless()"), Sql.each("a")))
          .containsExactly("true");
    }
  }

  @Test
  void resultsStayRightWhenThereAreTooManyToRemember() {
    Random random = new Random(5);
    List<String> words =
        IntStream.range(0, 60_000)
            .mapToObj(i -> "w" + random.nextInt(i < 30_000 ? 9000 : 1 << 30))
            .toList();
    assertThat(select(Sql.each(words.toArray()), "pure(s)"))
        .isEqualTo(words.stream().map(word -> word + "!").toList());
  }

  @Test
  void aRandomColumnHasOneValueInEachRow() {
    Relation inner = Sql.select(functions, WORDS, "rand()", "rand()");
    Relation outer = Sql.select(functions, inner, "c0 = c0", "c0 = c1");
    assertThat(Sql.run(functions, outer, Sql.each("a", "b")))
        .containsExactly("true|false", "true|false");
    assertThat(select(Sql.each("a", "a"), "uuid()")).doesNotHaveDuplicates();
  }

  @Test
  void aFunctionFindsSettingsAndAddedFilesAndIsClosed() {
    assertThat(select(Sql.each("w", "x"), "reader('./words.txt')", "in_file(s, 'words.txt')"))
        .containsExactly("sww|true", "sww|false");
    assertThat(CALLS).hasValue(0);
    functions.close();
    assertThat(CALLS).hasPositiveValue();
  }

  @Test
  void aTableFunctionMayMakeAnyNumberOfRows() {
    Relation letters = Sql.lateral(functions, WORDS, true, "letters", "s");
    assertThat(Sql.run(functions, letters, Sql.each("ab", "")))
        .containsExactly("ab|a", "ab|b", "|NULL", "NULL|end");
    Relation sizes = Sql.select(functions, letters, "length(s)", "letter");
    assertThat(Sql.run(functions, sizes, Sql.each("x".repeat(3000))))
        .hasSize(3001)
        .containsOnly("3000|x", "NULL|end");
  }

  @Test
  void aTableFunctionIsBlamedOnlyForItsOwnFailures() {
    Relation letters = Sql.lateral(functions, WORDS, false, "letters", "s");
    assertThatThrownBy(() -> Sql.run(functions, letters, Sql.each("a", null)))
        .hasMessage("Cannot compute letters: no text");
    BatchSink full =
        batch -> {
          throw new IOException("disk full");
        };
    try (QueryRun run = QueryRun.open(List.of(new QueryRun.Output(letters, full)), functions)) {
      assertThatThrownBy(
              () -> Sql.feed(run.input(0), WORDS.columns(), Set.of(0), Sql.each("x".repeat(3000))))
          .isInstanceOf(IOException.class)
          .hasMessage("disk full");
    }
  }

  private List<String> select(List<List<Object>> rows, String... values) {
    return Sql.run(functions, Sql.select(functions, WORDS, values), rows);
  }
}
