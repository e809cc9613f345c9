package dev.forager.cli;

import dev.forager.error.Printable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Help.Ansi;

/** Rows as aligned columns of text that is safe to print. */
final class TextTable {
  private static final int LONGEST_CELL = 60;

  private TextTable() {}

  static String of(List<String> header, List<List<String>> rows) {
    List<List<String>> lines = new ArrayList<>(List.of(header));
    lines.addAll(rows);
    lines.replaceAll(cells -> cells.stream().map(TextTable::shown).toList());
    int[] widths = new int[header.size()];
    for (List<String> cells : lines) {
      Arrays.setAll(widths, i -> Math.max(widths[i], width(cells.get(i))));
    }
    lines.add(1, Arrays.stream(widths).mapToObj("-"::repeat).toList());
    StringBuilder table = new StringBuilder();
    for (List<String> cells : lines) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        line.append(cells.get(i)).append(" ".repeat(widths[i] - width(cells.get(i)) + 2));
      }
      table.append(line.toString().stripTrailing()).append('\n');
    }
    return table.toString();
  }

  private static String shown(String cell) {
    String safe = Printable.of(cell);
    return safe.codePointCount(0, safe.length()) <= LONGEST_CELL
        ? safe
        : safe.substring(0, safe.offsetByCodePoints(0, LONGEST_CELL - 3)) + "...";
  }

  /** Chinese, Japanese and Korean characters take two columns. */
  private static int width(String text) {
    return Ansi.OFF.text(text.replace('@', '?')).getCJKAdjustedLength();
  }
}
