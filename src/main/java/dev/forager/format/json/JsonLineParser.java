package dev.forager.format.json;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.forager.bytes.ByteSearch;
import dev.forager.format.Fault;
import dev.forager.format.KeyUsage;
import dev.forager.format.LineParser;
import dev.forager.format.convert.Faults;
import dev.forager.format.row.Children;
import dev.forager.format.row.Excerpt;
import dev.forager.format.row.RowLayout;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses the lines of a JSON table. */
final class JsonLineParser implements LineParser {
  private static final String ONE_A_LINE =
      "write one whole JSON object on each line, as jq -c does";
  private static final Fault NOT_AN_OBJECT = new Fault("not a JSON object", ONE_A_LINE);
  private static final Fault MALFORMED = new Fault("malformed JSON", ONE_A_LINE);
  private static final Fault TRAILING = new Fault("text follows the JSON object", ONE_A_LINE);
  private static final Fault WRONG_CHARSET =
      new Fault("malformed JSON, with invalid bytes for the charset", Faults.CHARSET_REMEDY);
  private static final Fault OVER_LIMIT =
      new Fault(
          "JSON nested over " + JsonTokens.MAX_DEPTH + " deep, or with an overlong key or number",
          "read such lines with a table of one string column");

  private final Dialect dialect;
  private final JsonValues values;
  private final Members columns;
  private final Children children;
  private final JsonTokens tokens = JsonTokens.create();

  JsonLineParser(RowLayout layout, Dialect dialect) {
    this.dialect = dialect;
    values = new JsonValues(layout, dialect);
    List<RowLayout.ColumnSlot> slots = layout.slots();
    columns = values.members("", slots.stream().map(RowLayout.ColumnSlot::name).toList(), slots);
    children = new Children(slots);
  }

  @Override
  public @Nullable Fault parse(byte[] bytes, int start, int end, int row) {
    children.mark();
    Fault fault = read(bytes, start, end, row);
    if (fault == null) {
      return null;
    }
    children.rollBack();
    if (dialect.lenient() && givesNullRow(fault)) {
      columns.setNull(row);
      return null;
    }
    return fault;
  }

  @Override
  public @Nullable String explain(byte[] bytes, int start, int end) {
    tokens.begin(bytes, start, end);
    if (!atObject()) {
      return null;
    }
    try {
      do {
        if (tokens.nextToken() == JsonToken.VALUE_STRING) {
          tokens.readText();
        }
      } while (!tokens.getParsingContext().inRoot());
      return tokens.peek() < 0
          ? null
          : "the object ends " + Excerpt.place(bytes, start, tokens.position(), end);
    } catch (IOException e) {
      // Jackson stops just past the byte that it cannot take.
      int at = tokens.position() < end ? tokens.position() - 1 : end;
      return "reading stopped " + Excerpt.place(bytes, start, at, end);
    }
  }

  @Override
  public KeyUsage keyUsage() {
    return values.keyUsage();
  }

  private @Nullable Fault read(byte[] bytes, int start, int end, int row) {
    tokens.begin(bytes, start, end);
    if (!atObject()) {
      return NOT_AN_OBJECT;
    }
    try {
      Fault fault = columns.read(tokens, tokens.nextToken(), row);
      return fault != null || tokens.peek() < 0 || dialect.lenient() ? fault : TRAILING;
    } catch (StreamConstraintsException e) {
      return OVER_LIMIT;
    } catch (IOException e) {
      return ByteSearch.isUtf8(bytes, start, end) ? MALFORMED : WRONG_CHARSET;
    }
  }

  private boolean atObject() {
    int first = tokens.peek();
    return first == '{' || (first == '[' && dialect.openX());
  }

  private boolean givesNullRow(Fault fault) {
    return fault.equals(NOT_AN_OBJECT)
        || (dialect.ignoresMalformed() && (fault.equals(MALFORMED) || fault.equals(WRONG_CHARSET)));
  }
}
