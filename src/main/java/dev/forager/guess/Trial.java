package dev.forager.guess;

import dev.forager.format.Fault;
import dev.forager.format.LineParser;
import dev.forager.format.registry.TableFormat;
import dev.forager.format.registry.TextLayout;
import dev.forager.plan.Setting;
import dev.forager.plan.Settings;
import dev.forager.vector.Vectors;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;

/** What the real parser makes of the sample under a proposal. */
final class Trial {
  /** The scripts set this zone, so that a row's day does not depend on the machine. */
  static final String ZONE = "UTC";

  static final Settings SETTINGS = Settings.NONE.with(Setting.TIME_ZONE, ZONE);

  private final List<List<String>> texts = new ArrayList<>();
  private final List<List<Double>> numbers = new ArrayList<>();
  private final List<String> firstReject = new ArrayList<>();
  private int lines;
  private int rejected;
  private int firstRejectIndex = Integer.MAX_VALUE;

  private Trial() {}

  static Trial run(Proposal proposal, FileSample sample) {
    TableFormat format = proposal.format();
    TextLayout layout = format.textLayout(SETTINGS);
    ColumnVector[] vectors =
        format.table().columns().stream()
            .map(column -> Vectors.create(column.typeInfo()))
            .toArray(ColumnVector[]::new);
    LineParser parser = format.parser(SETTINGS, vectors);
    Trial trial = new Trial();
    for (int i = 0; i < vectors.length; i++) {
      trial.texts.add(new ArrayList<>());
      trial.numbers.add(new ArrayList<>());
    }
    String comment = layout.commentPrefix();
    for (FileSample.Line line : sample.filledLines(layout.quoting())) {
      boolean isComment = !comment.isEmpty() && line.text().startsWith(comment);
      if (line.index() >= layout.headerLines() && !isComment) {
        trial.parse(line, parser, vectors);
      }
    }
    return trial;
  }

  private void parse(FileSample.Line line, LineParser parser, ColumnVector[] vectors) {
    lines++;
    for (ColumnVector vector : vectors) {
      vector.reset();
    }
    byte[] bytes = line.bytes();
    Fault fault = parser.parse(bytes, 0, bytes.length, 0);
    if (fault == null) {
      for (int i = 0; i < vectors.length; i++) {
        keep(i, vectors[i]);
      }
    } else if (rejected++ == 0) {
      firstRejectIndex = line.index();
      String detail = parser.explain(bytes, 0, bytes.length);
      firstReject.add("Line " + line.number() + ": " + fault.reason() + ".");
      firstReject.add("> " + (detail == null ? Quotes.excerpt(line.text()) : detail));
    }
  }

  private void keep(int field, ColumnVector vector) {
    boolean isNull = !vector.noNulls && vector.isNull[0];
    if (vector instanceof BytesColumnVector text) {
      texts.get(field).add(isNull ? "" : text.toString(0));
    } else if (!isNull && vector instanceof TimestampColumnVector time) {
      numbers.get(field).add(time.time[0] / 1000.0);
    } else if (!isNull && vector instanceof DateColumnVector date) {
      numbers.get(field).add((double) Duration.ofDays(date.vector[0]).toSeconds());
    } else if (!isNull && vector instanceof LongColumnVector whole) {
      numbers.get(field).add((double) whole.vector[0]);
    } else if (!isNull && vector instanceof DoubleColumnVector real) {
      numbers.get(field).add(real.vector[0]);
    }
  }

  int lines() {
    return lines;
  }

  int rejected() {
    return rejected;
  }

  int parsed() {
    return lines - rejected;
  }

  /** A load fails if over half of its lines are rejected. */
  boolean mostlyParses() {
    return rejected <= parsed();
  }

  /** Up to the line with this index, every line that is not skipped gave a row. */
  int firstRejectIndex() {
    return firstRejectIndex;
  }

  /** A few printable lines on the first reject; none if there was none. */
  List<String> firstReject() {
    return firstReject;
  }

  /** A string field's value in each parsed row, with NULL as the empty string. */
  List<String> texts(int field) {
    return texts.get(field);
  }

  /** A field's numbers that are not NULL. Dates and timestamps count in seconds since 1970. */
  List<Double> numbers(int field) {
    return numbers.get(field);
  }
}
