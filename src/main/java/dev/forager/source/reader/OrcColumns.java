package dev.forager.source.reader;

import dev.forager.error.ForagerException;
import dev.forager.error.Printable;
import dev.forager.source.file.InputFile;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.orc.OrcConf;

/**
 * Decides whether an ORC file's columns go by name or by position. Position is Hive's rule, and the
 * only one for {@code _col0} files and renamed columns. But a column of the table that a file has
 * in another place shows that the file has an order of its own.
 */
final class OrcColumns {
  static final String FORCE_POSITION = OrcConf.FORCE_POSITIONAL_EVOLUTION.getAttribute();

  private OrcColumns() {}

  /** Fails if the names call for one rule, and a column that is read needs the other. */
  static boolean goByPosition(
      List<String> tableNames, IntPredicate isRead, List<String> fileNames, InputFile file) {
    List<String> table = lowerCase(tableNames);
    List<String> stored = lowerCase(fileNames);
    Set<String> inTable = Set.copyOf(table);
    Set<String> inFile = Set.copyOf(stored);
    IntPredicate isInPlace = i -> i < stored.size() && stored.get(i).equals(table.get(i));
    if (IntStream.range(0, table.size())
        .allMatch(i -> isInPlace.test(i) || !inFile.contains(table.get(i)))) {
      return true;
    }
    for (int i = 0; i < table.size(); i++) {
      if (isRead.test(i)
          && !inFile.contains(table.get(i))
          && i < stored.size()
          && !inTable.contains(stored.get(i))) {
        throw new ForagerException(
            """
            Cannot read %s: it has the table's columns in another order, and %s where the table has %s.
            SET %s=false to match all columns by name, or true to match them by position.\
            """
                .formatted(
                    file.shown(),
                    Printable.of(fileNames.get(i)),
                    Printable.of(tableNames.get(i)),
                    FORCE_POSITION));
      }
    }
    return false;
  }

  private static List<String> lowerCase(List<String> names) {
    return names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
  }
}
