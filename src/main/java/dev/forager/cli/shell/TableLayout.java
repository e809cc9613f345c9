package dev.forager.cli.shell;

import dev.forager.error.Printable;
import dev.forager.plan.Column;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jline.utils.WCWidth;

/**
 * Lays out the rows of one result, and never cuts a value. Columns widen as later rows need. If
 * they outgrow the screen, each value gets a line of its own.
 */
final class TableLayout {
  private static final String GAP = "  ";

  /** The last column may run over the screen's edge, if this much of it is left before that. */
  private static final int LAST_COLUMN = 20;

  private static final Pattern NUMBER =
      Pattern.compile("(tiny|small|big)?int|float|double|decimal.*");

  private final List<String> names;
  private final List<Boolean> isNumber;
  private final int[] widths;
  private final int widestName;

  private int[] announced = {};
  private boolean stacked;
  private long rows;

  TableLayout(List<Column> columns) {
    names = columns.stream().map(column -> Printable.of(column.name())).toList();
    isNumber = columns.stream().map(column -> NUMBER.matcher(column.type()).matches()).toList();
    widths = names.stream().mapToInt(TableLayout::width).toArray();
    widestName = Arrays.stream(widths).max().orElse(0);
  }

  /** Makes room for these rows, whose cells are printable. */
  void fit(List<List<String>> page, int screenWidth) {
    for (List<String> cells : page) {
      Arrays.setAll(widths, i -> Math.max(widths[i], width(cells.get(i))));
    }
    int last = widths.length - 1;
    int start = Arrays.stream(widths, 0, last).map(width -> width + GAP.length()).sum();
    stacked |= last > 0 && start + Math.min(widths[last], LAST_COLUMN) > screenWidth;
    // Beyond the edge there is nothing to align, and nothing to underline.
    widths[last] = Math.min(widths[last], Math.max(LAST_COLUMN, screenWidth - start));
  }

  /** The columns' names, unless they stand above the rows as these now are. */
  String heading() {
    if (stacked || Arrays.equals(widths, announced)) {
      return "";
    }
    announced = widths.clone();
    return (rows == 0 ? "" : "\n")
        + line(names)
        + line(Arrays.stream(widths).mapToObj("-"::repeat).toList());
  }

  String row(List<String> cells) {
    rows++;
    if (!stacked) {
      return line(cells);
    }
    StringBuilder lines = new StringBuilder("-- row " + rows + "\n");
    for (int i = 0; i < cells.size(); i++) {
      lines.append(names.get(i)).append(padding(names.get(i), widestName));
      lines.append(GAP).append(cells.get(i)).append('\n');
    }
    return lines.toString();
  }

  private String line(List<String> cells) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < cells.size(); i++) {
      String padding = padding(cells.get(i), widths[i]);
      line.append(i == 0 ? "" : GAP);
      if (isNumber.get(i)) {
        line.append(padding).append(cells.get(i));
      } else {
        line.append(cells.get(i)).append(i == cells.size() - 1 ? "" : padding);
      }
    }
    return line.append('\n').toString();
  }

  private static String padding(String text, int columns) {
    return " ".repeat(Math.max(0, columns - width(text)));
  }

  /** Chinese, Japanese and Korean characters take two columns, and combining marks none. */
  private static int width(String text) {
    return text.codePoints().map(character -> Math.max(0, WCWidth.wcwidth(character))).sum();
  }
}
