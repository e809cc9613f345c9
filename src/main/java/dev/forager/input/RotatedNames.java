package dev.forager.input;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells, by the names alone, which files a file might be a rotated copy of. */
final class RotatedNames {
  private static final String SEPARATORS = ".-_";
  private static final Pattern ROTATION = Pattern.compile("(?:[-._:T0-9]|old|bak|copy)*");

  private RotatedNames() {}

  /**
   * For {@code a.log.1.gz}, these include {@code a.log.1} and {@code a.log}; for {@code
   * a-20240101.log}, {@code a.log}. Each is looked for beside the file and one folder up.
   */
  static List<String> possibleOriginals(InputFile file) {
    String name = file.name();
    String plain = file.isCompressed() ? name.substring(0, name.lastIndexOf('.')) : name;
    int dot = plain.lastIndexOf('.');
    List<String> names = new ArrayList<>(file.isCompressed() ? List.of(plain) : List.of());
    addWithoutSuffix(plain, "", names);
    if (dot > 0) {
      addWithoutSuffix(plain.substring(0, dot), plain.substring(dot), names);
    }
    String folder = file.path().substring(0, file.path().length() - name.length());
    String parent = folder.substring(0, folder.lastIndexOf('/', folder.length() - 2) + 1);
    return names.stream().flatMap(other -> Stream.of(folder + other, parent + other)).toList();
  }

  private static void addWithoutSuffix(String stem, String extension, List<String> names) {
    for (int end = stem.length() - 1; end > 0; end--) {
      if (SEPARATORS.indexOf(stem.charAt(end)) >= 0
          && ROTATION.matcher(stem.substring(end)).matches()) {
        names.add(stem.substring(0, end) + extension);
      }
    }
  }
}
