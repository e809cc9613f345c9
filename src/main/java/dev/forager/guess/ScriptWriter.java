package dev.forager.guess;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.format.TableCharset;
import dev.forager.plan.Setting;
import dev.forager.source.file.Locations;
import dev.forager.source.incremental.ledger.IdlePolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Lays out the script. All text from the file passes through {@link Quotes}. */
final class ScriptWriter {
  private static final int LINE_WIDTH = 100;

  private final FileSample sample;
  private final Proposal proposal;
  private final Trial trial;
  private final Optional<Partitioning> partitioning;
  private final String target;
  private final String source;
  private final List<String> lines = new ArrayList<>();

  ScriptWriter(FileSample sample, Proposal proposal, Trial trial) {
    this.sample = sample;
    this.proposal = proposal;
    this.trial = trial;
    partitioning = Partitioning.choose(proposal.fields(), trial, sample.scale());
    String table = Names.table(sample.file().name());
    target = Quotes.name(table);
    source = Quotes.name(table + "_raw");
  }

  String script() {
    heading();
    source();
    target();
    settings();
    insert();
    return String.join("\n", lines) + "\n";
  }

  private void heading() {
    comment("Loads " + Locations.shown(sample.location()));
    comment("It is read as " + proposal.description() + ".");
    proposal.notes().forEach(this::comment);
    String tried = (sample.scale() == 1 ? "its " : "the first ") + trial.lines() + " lines";
    if (trial.rejected() == 0) {
      comment("All of " + tried + " fit.");
    } else {
      comment("Of " + tried + ", " + trial.rejected() + " would be rejected. The first of those:");
      trial.firstReject().forEach(line -> comment("  " + line));
    }
    comment("Try it with: forager --preview -f THIS_SCRIPT");
  }

  private void source() {
    lines.add("");
    lines.add("CREATE TEMPORARY EXTERNAL TABLE " + source + " (");
    columns(GuessedColumn::note);
    lines.add(")");
    lines.add("ROW FORMAT SERDE " + Quotes.literal(proposal.rows().className()));
    properties("WITH SERDEPROPERTIES", proposal.serdeProperties());
    lines.add("LOCATION " + Quotes.literal(sample.location()));
    Map<String, String> layout = new TreeMap<>(proposal.layout());
    if (!sample.charset().equals(UTF_8)) {
      layout.put(TableCharset.PROPERTY, sample.charset().name());
    }
    properties("TBLPROPERTIES", layout);
    endStatement();
  }

  private void target() {
    lines.add("");
    if (partitioning.filter(by -> by.unit() != Partitioning.Unit.DAY).isPresent()) {
      comment("Partitions by day could pass Hive's limit of 1,000 for one statement.");
    }
    lines.add("CREATE TABLE IF NOT EXISTS " + target + " (");
    columns(field -> "");
    lines.add(")");
    partitioning.ifPresent(
        by -> lines.add("PARTITIONED BY (" + key(by) + " " + by.unit().type + ")"));
    lines.add("STORED AS ORC TBLPROPERTIES ('orc.compress' = 'SNAPPY');");
  }

  private void settings() {
    lines.add("");
    if (partitioning.isPresent()
        || proposal.fields().stream()
            .anyMatch(field -> field.type().contains(GuessedColumn.TIMESTAMP))) {
      comment("Times that have an offset, or that count from 1970, are converted to this zone.");
      lines.add("SET " + Setting.TIME_ZONE + "=" + Trial.ZONE + ";");
    }
    partitioning.ifPresent(by -> lines.add("SET hive.exec.dynamic.partition.mode=nonstrict;"));
    comment("Each run adds only the lines that no run has loaded before.");
    lines.add("SET forager.incremental=true;");
    if (sample.endsInMidLine()) {
      comment(
          "The last line has no line end. It is loaded unless the file is open or being added to.");
      lines.add("SET " + Setting.INCREMENTAL_WAIT + "=" + IdlePolicy.UNTIL_CLOSED + ";");
    }
  }

  /** Naming the columns keeps values in their places if a table of that name is there already. */
  private void insert() {
    List<String> names = new ArrayList<>();
    proposal.fields().forEach(field -> names.add(Quotes.name(field.name())));
    List<String> values = new ArrayList<>(names);
    partitioning.ifPresent(by -> names.add(key(by)));
    partitioning.ifPresent(by -> values.add(by.expression()));
    String partition = partitioning.map(by -> " PARTITION (" + key(by) + ")").orElse("");
    lines.add("");
    lines.add("INSERT INTO " + target + partition + " (");
    wrapped(names);
    lines.add(")");
    lines.add("SELECT");
    wrapped(values);
    lines.add("FROM " + source + ";");
  }

  private void wrapped(List<String> items) {
    StringBuilder line = new StringBuilder(" ");
    for (int i = 0; i < items.size(); i++) {
      if (i > 0 && line.length() + items.get(i).length() + 2 > LINE_WIDTH) {
        lines.add(line.toString());
        line = new StringBuilder(" ");
      }
      line.append(' ').append(items.get(i)).append(i + 1 < items.size() ? "," : "");
    }
    lines.add(line.toString());
  }

  private String key(Partitioning by) {
    Names names = new Names();
    proposal.fields().forEach(field -> names.reserve(field.name()));
    return Quotes.name(names.add(by.unit().name().toLowerCase(Locale.ROOT), "period"));
  }

  private void columns(Function<GuessedColumn, String> notes) {
    List<GuessedColumn> fields = proposal.fields();
    for (int i = 0; i < fields.size(); i++) {
      GuessedColumn field = fields.get(i);
      if (!notes.apply(field).isEmpty()) {
        lines.add("  " + Quotes.comment(field.name() + ": " + notes.apply(field)));
      }
      String comma = i + 1 < fields.size() ? "," : "";
      lines.add("  " + Quotes.name(field.name()) + " " + field.type() + comma);
    }
  }

  private void properties(String clause, Map<String, String> properties) {
    if (!properties.isEmpty()) {
      lines.add(
          properties.entrySet().stream()
              .map(e -> "  " + Quotes.literal(e.getKey()) + " = " + Quotes.literal(e.getValue()))
              .collect(Collectors.joining(",\n", clause + " (\n", "\n)")));
    }
  }

  private void endStatement() {
    lines.add(lines.remove(lines.size() - 1) + ";");
  }

  private void comment(String text) {
    lines.add(Quotes.comment(text));
  }
}
