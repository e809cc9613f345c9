package dev.forager.cli.shell;

import com.google.common.base.Splitter;
import dev.forager.plan.Setting;
import dev.forager.sql.syntax.StatementText;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Completes a word by the one before it, since half a statement cannot be parsed. */
record NameCompleter(SessionNames names) implements Completer {
  /** Hive's own list is mostly of statements that Forager refuses, and would bury these. */
  private static final List<String> KEYWORDS =
      Splitter.on(Pattern.compile("\\s+"))
          .omitEmptyStrings()
          .splitToList(
              """
              add all alter analyze and anti array as asc between bigint binary boolean buckets by
              cascade case cast change char cluster clustered collection column columns comment
              create cross cube current data database databases date decimal delimited desc describe
              directory distinct distribute double drop else end escaped except exists exit explain
              extended external false fields file fileformat float following format formatted from
              full function functions group grouping having if in inner inpath insert int intersect
              interval into is items jar join keys lateral left like limit lines load local location
              macro map msck not null offset on or orc order outer over overwrite parquet partition
              partitioned partitions preceding purge qualify quit range rename repair replace reset
              right rlike rollup row rows select semi serde serdeproperties set sets show smallint
              sort sorted source stored string struct table tables tablesample tblproperties
              temporary terminated textfile then timestamp tinyint transform true truncate unbounded
              union use using values varchar view views when where window with
              """);

  private static final Set<String> BEFORE_TABLE =
      Set.of("from", "join", "into", "table", "describe", "formatted", "partitions", "exists");
  private static final Set<String> BEFORE_DATABASE = Set.of("use", "database", "schema");
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_.]+");
  private static final Pattern PLAIN_NAME = Pattern.compile("[a-zA-Z0-9]\\w*");

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    String word = line.word().toLowerCase(Locale.ROOT);
    options(line)
        .filter(option -> option.replace("`", "").toLowerCase(Locale.ROOT).startsWith(word))
        .distinct()
        .map(option -> new Candidate(option, option, null, null, null, null, isWhole(option)))
        .forEach(candidates::add);
  }

  /** A space follows a whole word. */
  private static boolean isWhole(String option) {
    return !option.endsWith(".") && !option.endsWith("(");
  }

  private Stream<String> options(ParsedLine line) {
    String word = line.word();
    String text = line.line().substring(0, line.cursor() - word.length());
    String before = text.substring(text.lastIndexOf(';') + 1).stripTrailing();
    List<String> earlier = words(before);
    String previous = earlier.isEmpty() ? "" : earlier.get(earlier.size() - 1);
    if (earlier.equals(List.of("set"))) {
      return Arrays.stream(Setting.values())
          .filter(setting -> !setting.is(Setting.Trait.TABLE_ONLY))
          .map(Setting::key);
    }
    List<String> statement = words(before + " " + line.line().substring(line.cursor()));
    int dot = word.lastIndexOf('.');
    if (dot >= 0) {
      String qualifier = word.substring(0, dot);
      return members(qualifier.toLowerCase(Locale.ROOT), statement)
          .map(member -> qualifier + "." + spelled(member));
    }
    if (BEFORE_DATABASE.contains(previous)) {
      return names.databases().stream().map(NameCompleter::spelled);
    }
    if (BEFORE_TABLE.contains(previous)) {
      Stream<String> tables =
          Stream.concat(
              names.tables(names.database()).stream().map(NameCompleter::spelled),
              names.databases().stream().map(database -> spelled(database) + "."));
      return Stream.concat(tables, keywords(word, List.of("table", "formatted", "if")));
    }
    Stream<String> columns = columnsOf(statement).map(NameCompleter::spelled);
    Stream<String> functions =
        word.isEmpty() || earlier.isEmpty()
            ? Stream.empty()
            : names.functions().stream()
                .filter(name -> NAME.matcher(name).matches() && !KEYWORDS.contains(name))
                .map(name -> name + "(");
    return Stream.of(columns, functions, keywords(word, KEYWORDS)).flatMap(each -> each);
  }

  /** In capitals, unless the word was begun in small letters. */
  private static Stream<String> keywords(String word, List<String> choices) {
    boolean small = word.equals(word.toLowerCase(Locale.ROOT));
    return word.isEmpty()
        ? Stream.empty()
        : choices.stream().map(keyword -> small ? keyword : keyword.toUpperCase(Locale.ROOT));
  }

  /** What may follow a dot. A qualifier that is no table or database is taken for an alias. */
  private Stream<String> members(String qualifier, List<String> statement) {
    List<String> columns = columnsOf(List.of(qualifier)).toList();
    if (names.databases().contains(qualifier)) {
      return Stream.concat(names.tables(qualifier).stream(), columns.stream());
    }
    return columns.isEmpty() ? columnsOf(statement) : columns.stream();
  }

  /** The columns of those words that name a table. */
  private Stream<String> columnsOf(List<String> words) {
    return words.stream()
        .flatMap(word -> {
          int dot = word.indexOf('.');
          String database = dot < 0 ? names.database() : word.substring(0, dot);
          String table = word.substring(dot + 1);
          return names.databases().contains(database) && names.tables(database).contains(table)
              ? names.columns(database, table).stream()
              : Stream.empty();
        });
  }

  private static List<String> words(String text) {
    return NAME.matcher(text.replace("`", "").toLowerCase(Locale.ROOT))
        .results()
        .map(MatchResult::group)
        .toList();
  }

  private static String spelled(String name) {
    return PLAIN_NAME.matcher(name).matches() ? name : StatementText.quoted(name);
  }
}
