package dev.forager.regex;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes random patterns, each with a way to make lines that are likely to match it. */
final class RandomPatterns {
  record Sample(String regex, Consumer<ByteArrayOutputStream> writer) {}

  private static final List<String> CHARACTERS =
      List.of(
          "a", "a", "b", "b", "A", "1", "7", " ", " ", "\"", "\"", "\\", "]", "-", "_", "\t", "\n",
          "\r", "\0", "é", "É", "中", "😀", "\u0085", "\u2028", "\uFFFD", "\u0301");
  private static final List<String> MALFORMED =
      List.of("80", "c3", "e4b8", "f09f98", "ff", "eda080", "c080", "e080", "f490", "bfbfbfbf");
  private static final List<String> CLASSES =
      List.of(
          """
          . . . \\S \\S \\s \\d \\D \\w \\W \\h [ab] [^a] [^"] [^\\x20] [^"\\\\] [^]] []a] [^\\]] \
          [a-z] [^A-Z] [\\w-] [^\\s"] [\\s\\S] [^ab1] [a-z&&[^b]] [^a[b]] [é中] [^é] [^\\x00-\\x7F] \
          [\\u4e00-\\u9fa5] [\\u0080-\\uffff] \\p{L} \\P{Alpha} [😀a] \\x61 \\0141 \\u00e9 \\t\
          """
              .split(" "));
  private static final List<String> CHECKS =
      List.of(
          "^", "^", "$", "$", "\\A", "\\z", "\\Z", "\\b", "\\B", "(?<=a)", "(?<!b )", "(?i)",
          "(?-s)", "(?s)");
  private static final List<String> GROUPS =
      List.of("(", "(", "(", "(", "(", "(", "(?:", "(?:", "(?:", "(?i:", "(?>", "(?=", "(?!");

  private record Quantifier(String regex, int min, int max) {}

  private static final List<Quantifier> QUANTIFIERS =
      List.of(
          new Quantifier("*", 0, 4),
          new Quantifier("*", 0, 11),
          new Quantifier("+", 1, 3),
          new Quantifier("+", 1, 9),
          new Quantifier("?", 0, 1),
          new Quantifier("?", 0, 1),
          new Quantifier("{0}", 0, 0),
          new Quantifier("{1}", 1, 1),
          new Quantifier("{2}", 2, 2),
          new Quantifier("{0,1}", 0, 1),
          new Quantifier("{1,3}", 1, 3),
          new Quantifier("{2,}", 2, 4));

  private final Random random;
  private final Map<String, List<byte[]>> membersByClass = new HashMap<>();
  private int names;

  RandomPatterns(Random random) {
    this.random = random;
  }

  Sample pattern() {
    return choice(random.nextInt(4));
  }

  /** A line for the pattern, sometimes damaged by added or cut bytes. */
  byte[] line(Sample sample) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    sample.writer().accept(out);
    byte[] line = out.toByteArray();
    int length = Math.min(line.length, 60);
    int cut = random.nextInt(length + 1);
    out.reset();
    out.write(line, 0, cut);
    int damage = random.nextInt(8);
    for (int i = 0; i < 3 - damage; i++) {
      out.writeBytes(noise());
    }
    int resume = damage == 3 ? Math.min(cut + 1, length) : cut;
    out.write(line, resume, length - resume);
    return out.toByteArray();
  }

  byte[] noise() {
    return random.nextInt(6) == 0
        ? HexFormat.of().parseHex(pick(MALFORMED))
        : pick(CHARACTERS).getBytes(UTF_8);
  }

  private Sample choice(int depth) {
    int count = random.nextInt(3) == 0 ? 2 + random.nextInt(2) : 1;
    List<Sample> branches = Stream.generate(() -> sequence(depth)).limit(count).toList();
    return new Sample(join("|", branches), out -> pick(branches).writer().accept(out));
  }

  private Sample sequence(int depth) {
    int count = random.nextInt(20) == 0 ? 0 : 1 + random.nextInt(2 + random.nextInt(4));
    List<Sample> parts = Stream.generate(() -> part(depth)).limit(count).toList();
    return new Sample(join("", parts), out -> parts.forEach(part -> part.writer().accept(out)));
  }

  private Sample part(int depth) {
    int kind = random.nextInt(depth > 0 ? 24 : 15);
    if (kind == 0) {
      return new Sample(pick(CHECKS), out -> {});
    }
    if (kind == 1) {
      Sample plain = oneOf(pick(CLASSES));
      Sample escaped = literal();
      Sample rest = part(0);
      List<Sample> branches = new ArrayList<>(List.of(plain));
      branches.add(
          random.nextInt(2),
          new Sample(escaped.regex() + rest.regex(), escaped.writer().andThen(rest.writer())));
      String regex = "(?:" + join("|", branches) + ")";
      return repeated(new Sample(regex, out -> pick(branches).writer().accept(out)));
    }
    Sample atom = kind < 8 ? literal() : kind < 15 ? oneOf(pick(CLASSES)) : group(depth - 1);
    int percentRepeated = kind < 8 ? 15 : kind < 15 ? 75 : 35;
    return random.nextInt(100) < percentRepeated ? repeated(atom) : atom;
  }

  private Sample group(int depth) {
    String open = random.nextInt(20) == 0 ? "(?<n" + names++ + ">" : pick(GROUPS);
    Sample body = choice(depth);
    boolean consumes = !open.equals("(?=") && !open.equals("(?!");
    return new Sample(open + body.regex() + ")", consumes ? body.writer() : out -> {});
  }

  private Sample literal() {
    String text = pick(CHARACTERS.subList(0, random.nextBoolean() ? 11 : CHARACTERS.size()));
    String regex = random.nextInt(20) == 0 ? Pattern.quote(text) : text.replace("\\", "\\\\");
    return new Sample(regex, out -> out.writeBytes(text.getBytes(UTF_8)));
  }

  private Sample oneOf(String regex) {
    List<byte[]> members = membersByClass.computeIfAbsent(regex, this::members);
    return new Sample(regex, out -> out.writeBytes(pick(members)));
  }

  private List<byte[]> members(String regex) {
    Pattern pattern = Pattern.compile(regex);
    return Stream.generate(this::noise)
        .filter(bytes -> pattern.matcher(new String(bytes, UTF_8)).matches())
        .limit(50)
        .toList();
  }

  private Sample repeated(Sample atom) {
    Quantifier quantifier = pick(QUANTIFIERS);
    return new Sample(
        atom.regex() + quantifier.regex() + pick(List.of("", "", "", "", "?", "?", "+")),
        out -> {
          int turns = random.nextInt(quantifier.min(), quantifier.max() + 1);
          for (int i = 0; i < turns && out.size() < 60; i++) {
            atom.writer().accept(out);
          }
        });
  }

  private static String join(String separator, List<Sample> samples) {
    return String.join(separator, samples.stream().map(Sample::regex).toList());
  }

  private <T> T pick(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }
}
