package dev.forager.guess;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.forager.format.LineParser;
import dev.forager.format.registry.TableFormat;
import dev.forager.plan.Column;
import dev.forager.plan.Descriptor;
import dev.forager.plan.Settings;
import dev.forager.sql.syntax.HiveSyntax;
import dev.forager.sql.syntax.Script;
import dev.forager.sql.syntax.ScriptArguments;
import dev.forager.sql.syntax.Statement;
import dev.forager.storage.Storage;
import dev.forager.vector.RowText;
import dev.forager.vector.Vectors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.jspecify.annotations.Nullable;

/** A guessed script, read back through the real script parser. */
final class Guessed {
  static final Configuration CONFIGURATION = Storage.configuration(Settings.NONE);

  private static final Pattern COLUMN = Pattern.compile("(?m)^  `([^`]+)` ([a-z].*?),?$");

  final String script;
  private final ASTNode source;

  /** Fails unless the script is two CREATEs and one INSERT, with only SETs besides. */
  Guessed(Path file, @Nullable String logFormat, @Nullable String encoding) {
    script = Guess.script(file.toString(), logFormat, encoding, CONFIGURATION);
    Script parsed = Script.of(script);
    assertThat(parsed.parameters()).isEmpty();
    List<ASTNode> trees =
        parsed.statements(ScriptArguments.NONE).stream()
            .filter(statement -> !(statement instanceof Statement.Set))
            .map(statement -> ((Statement.Parsed) statement).tree())
            .toList();
    assertThat(trees)
        .extracting(ASTNode::getType)
        .containsExactly(
            HiveParser.TOK_CREATETABLE, HiveParser.TOK_CREATETABLE, HiveParser.TOK_QUERY);
    source = trees.get(0);
  }

  static Guessed of(Path folder, String content) {
    return new Guessed(write(folder.resolve("data.txt"), content.getBytes(UTF_8)), null, null);
  }

  static Path write(Path file, byte[] content) {
    try {
      return Files.write(file, content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The source's columns, as in {@code a bigint, b string}. */
  String schema() {
    return String.join(", ", columns().stream().map(c -> c.name() + " " + c.type()).toList());
  }

  String location() {
    return literal(HiveParser.TOK_TABLELOCATION);
  }

  Map<String, String> properties() {
    Map<String, String> properties = new HashMap<>();
    for (ASTNode node : HiveSyntax.descendants(source)) {
      if (node.getType() == HiveParser.TOK_TABLEPROPERTY) {
        properties.put(literal(node, 0), literal(node, 1));
      }
    }
    return properties;
  }

  /** The values that the script's source table gives for a line, by column. */
  Map<String, String> row(String line) {
    List<Column> columns = columns();
    Descriptor descriptor =
        new Descriptor("", columns, literal(HiveParser.TOK_SERDENAME), "", "", properties());
    VectorizedRowBatch batch = Vectors.batch(columns);
    LineParser parser = new TableFormat(descriptor).parser(Trial.SETTINGS, batch.cols);
    byte[] bytes = line.getBytes(UTF_8);
    assertThat(parser.parse(bytes, 0, bytes.length, 0)).as(line).isNull();
    batch.size = 1;
    List<String> cells = new RowText(columns).cells(batch, 0);
    Map<String, String> row = new HashMap<>();
    for (int i = 0; i < cells.size(); i++) {
      row.put(columns.get(i).name(), cells.get(i));
    }
    return row;
  }

  private List<Column> columns() {
    return COLUMN
        .matcher(script.substring(0, script.indexOf("\nROW FORMAT")))
        .results()
        .map(column -> new Column(column.group(1), column.group(2).replace("`", "")))
        .toList();
  }

  private String literal(int clause) {
    return HiveSyntax.descendants(source).stream()
        .filter(node -> node.getType() == clause)
        .map(node -> literal(node, 0))
        .findFirst()
        .orElseThrow();
  }

  private static String literal(ASTNode parent, int child) {
    return HiveSyntax.literal(HiveSyntax.child(parent, child));
  }
}
