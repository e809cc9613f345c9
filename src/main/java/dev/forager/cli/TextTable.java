package dev.forager.cli;

import dev.forager.error.Printable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import picocli.CommandLine.Help.Ansi;

/** Rows as aligned columns of text that is safe to print. Those that do not fit go on below. */
final class TextTable {
  private static final int LONGEST_CELL = 60;
  private static final int LONGEST_LINE = 120;
  private static final int GAP = 2;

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
    StringJoiner parts = new StringJoiner("\n");
    for (int from = 0, to; from < widths.length; from = to) {
      int used = widths[from];
      for (to = from + 1; to < widths.length && used + GAP + widths[to] <= LONGEST_LINE; to++) {
        used += GAP + widths[to];
      }
      parts.add(part(lines, widths, from, to));
    }
    return parts.toString();
  }

  private static String part(List<List<String>> lines, int[] widths, int from, int to) {
    StringBuilder part = new StringBuilder();
    for (List<String> cells : lines) {
      StringBuilder line = new StringBuilder();
      for (int i = from; i < to; i++) {
        line.append(cells.get(i)).append(" ".repeat(widths[i] - width(cells.get(i)) + GAP));
      }
      part.append(line.toString().stripTrailing()).append('\n');
    }
    return part.toString();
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
