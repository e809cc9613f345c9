package dev.forager.guess;

import dev.forager.format.convert.TimestampFormats;
import dev.forager.format.registry.RowFormat;
import dev.forager.format.registry.TableFormat;
import dev.forager.plan.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A source table that may fit the file.
 *
 * @param description what the file is taken for, as in "read it as ..."
 * @param options the SerDe's properties, but for the time formats, which follow from the fields
 * @param layout the table's properties, but for the charset
 * @param notes sentences for the head of the script
 */
record Proposal(
    String description,
    RowFormat rows,
    Map<String, String> options,
    Map<String, String> layout,
    List<GuessedColumn> fields,
    List<String> notes) {

  Proposal(
      String description, RowFormat rows, Map<String, String> options, List<GuessedColumn> fields) {
    this(description, rows, options, Map.of(), fields, List.of());
  }

  Proposal withFields(List<GuessedColumn> replaced) {
    return new Proposal(description, rows, options, layout, replaced, notes);
  }

  Proposal withLayout(String key, String value) {
    Map<String, String> more = new HashMap<>(layout);
    more.put(key, value);
    return new Proposal(description, rows, options, more, fields, notes);
  }

  Proposal withNote(String note) {
    List<String> more = new ArrayList<>(notes);
    more.add(note);
    return new Proposal(description, rows, options, layout, fields, more);
  }

  Map<String, String> serdeProperties() {
    Map<String, String> properties = new TreeMap<>(options);
    String formats =
        fields.stream()
            .map(field -> field.timeFormat().replace(",", "\\,"))
            .filter(format -> !format.isEmpty())
            .distinct()
            .collect(Collectors.joining(","));
    if (!formats.isEmpty()) {
      properties.put(TimestampFormats.PROPERTY, formats);
    }
    return properties;
  }

  TableFormat format() {
    Map<String, String> properties = serdeProperties();
    properties.putAll(layout);
    return TableFormat.ofLines(
        rows, fields.stream().map(GuessedColumn::column).toList(), new Settings(properties));
  }
}
