package dev.forager.guess;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the text that splits the sample's lines into equally many fields. */
final class Delimiters {
  /** Runs of punctuation, and markers such as {@code <SEP>}. */
  private static final Pattern RUN =
      Pattern.compile(
          "<[A-Za-z]{1,8}>|(?i:[\\[{_|#@]{1,3}(?:sep|delim)[]}_|#@]{1,3})"
              + "|[^\\p{L}\\p{M}\\p{N}\"'()\\x{10000}-\\x{10FFFF}]+");

  /** Text of these alone is common inside values, so it is a last resort. */
  private static final Pattern WEAK = Pattern.compile("[ :#@!*=&$]|(?!::$)[-_:= ]{2,}");

  /**
   * What is never a delimiter: a part of numbers and URLs, or a common delimiter together with the
   * edge of a value or with an empty field.
   */
  private static final Pattern NEVER =
      Pattern.compile(
          "(?s)[-_+%?\\[\\]{}<>\\\\]|.*[./].*|  +|,,+|\t.+|.+\t|(?![,;][ ^~|]$|[|^~]+[,;]$)(?:[,;].+|.+[,;])");

  private static final int LINES_SEARCHED = 40;
  private static final int LINES_COUNTED = 1000;
  private static final int MOST_CANDIDATES = 200;
  private static final int MOST_TITLES = 100;
  private static final int LONGEST_PART = 40;

  /** Shares of lines that are this close count as equal, since files have a few bad lines. */
  private static final double TOLERANCE = 0.03;

  /**
   * How well a delimiter fits.
   *
   * @param titles how many lines come before the first with that many fields
   * @param share of the lines from there on that have that many fields
   */
  record Fit(Delimiter delimiter, int fields, int titles, int rows, double share) {
    boolean isWeak() {
      return WEAK.matcher(delimiter.text()).matches();
    }

    boolean convinces() {
      return fields > 1 && (isWeak() ? share >= 0.95 && rows >= 3 && titles == 0 : share >= 0.6);
    }

    /** How much of a line it explains. Tabs are rare inside values, and commas are common. */
    double weight() {
      String text = delimiter.text();
      double rarity = text.charAt(0) < ' ' ? 100 : text.equals(";") ? 2.1 : 1;
      return (fields - 1) * text.length() * rarity + text.length() / 100.0;
    }
  }

  private Delimiters() {}

  static Optional<Fit> best(FileSample sample) {
    List<Fit> fits = outsideQuotes(fits(sample).stream().filter(Fit::convinces).toList(), sample);
    boolean onlyWeak = fits.stream().allMatch(Fit::isWeak);
    List<Fit> rivals = fits.stream().filter(fit -> onlyWeak || !fit.isWeak()).toList();
    double bestShare = rivals.stream().mapToDouble(Fit::share).max().orElse(0);
    return rivals.stream()
        .filter(fit -> fit.share() >= bestShare - TOLERANCE)
        .max(Comparator.comparingInt((Fit fit) -> -fit.titles()).thenComparingDouble(Fit::weight));
  }

  /** Drops what occurs only within a rival's quoted fields, such as a user agent's semicolon. */
  private static List<Fit> outsideQuotes(List<Fit> fits, FileSample sample) {
    List<Fit> kept = new ArrayList<>(fits);
    for (Fit rival : fits) {
      if (rival.delimiter().quoted()) {
        Pattern field = rival.delimiter().quotedField();
        String rest =
            rival.delimiter().records(sample).stream()
                .skip(rival.titles())
                .limit(LINES_SEARCHED)
                .map(line -> field.matcher(line.text()).replaceAll("q"))
                .collect(Collectors.joining("\n"));
        kept.removeIf(fit -> !rest.contains(fit.delimiter().text()));
      }
    }
    return kept;
  }

  /** Why no delimiter was found, as the end of a sentence. */
  static String account(FileSample sample) {
    return fits(sample).stream()
        .filter(fit -> fit.fields() > 1)
        .max(Comparator.comparingDouble(Fit::share))
        .map(fit ->
            "the likeliest delimiter, %s, gives %d fields on only %d of %d lines"
                .formatted(
                    fit.delimiter().shown(),
                    fit.fields(),
                    Math.round(fit.share() * fit.rows()),
                    fit.titles() + fit.rows()))
        .orElse("no delimiter recurs in its lines");
  }

  private static List<Fit> fits(FileSample sample) {
    List<Fit> fits = new ArrayList<>();
    for (String text : candidates(sample.filledLines())) {
      Fit plain = fit(new Delimiter(text, false), sample);
      Delimiter quoting = new Delimiter(text, true);
      Pattern field = quoting.quotedField();
      // In CSV, a field further on may be quoted even if none in the sample is.
      boolean mayQuote =
          text.matches("[,;]")
              || (text.indexOf('\\') < 0
                  && sample.filledLines().stream()
                      .map(FileSample.Line::text)
                      .filter(line -> line.contains(text + '"') || line.contains('"' + text))
                      .anyMatch(field.asPredicate()));
      Fit quoted = mayQuote ? fit(quoting, sample) : plain;
      boolean quotesHelp =
          quoted.share() > plain.share()
              || (mayQuote && quoted.share() == plain.share() && !hasLoneQuotes(quoting, sample));
      fits.add(quotesHelp ? quoted : plain);
    }
    return fits;
  }

  /** Whether quotes are plain text here, as in {@code 12" pizza}, which a CSV parser refuses. */
  private static boolean hasLoneQuotes(Delimiter quoting, FileSample sample) {
    List<String> lines =
        quoting.records(sample).stream()
            .map(FileSample.Line::text)
            .filter(t -> t.contains("\""))
            .toList();
    return lines.stream().filter(quoting.quotedField().asPredicate()).count() * 2 < lines.size();
  }

  /** The parts of punctuation that most of some lines from all over the sample have. */
  private static List<String> candidates(List<FileSample.Line> lines) {
    int count = Math.min(LINES_SEARCHED, lines.size());
    Map<String, Long> seen =
        IntStream.range(0, count)
            .mapToObj(i -> lines.get(i * lines.size() / count).text())
            .flatMap(line -> parts(line).stream())
            .collect(Collectors.groupingBy(part -> part, Collectors.counting()));
    return seen.entrySet().stream()
        .filter(entry -> entry.getValue() * 3 >= count && !NEVER.matcher(entry.getKey()).matches())
        .sorted(
            Map.Entry.<String, Long>comparingByValue()
                .reversed()
                .thenComparingInt(entry -> -entry.getKey().length())
                .thenComparing(Map.Entry::getKey))
        .limit(MOST_CANDIDATES)
        .map(Map.Entry::getKey)
        .toList();
  }

  private static Set<String> parts(String line) {
    Set<String> parts = new LinkedHashSet<>();
    for (String run :
        RUN.matcher(line).results().map(MatchResult::group).distinct().limit(100).toList()) {
      parts.add(run);
      String head = run.substring(0, Math.min(run.length(), LONGEST_PART));
      for (int start = 0; start < head.length(); start++) {
        for (int end = start + 1; end <= head.length(); end++) {
          if (!Character.isLetter(head.charAt(start))
              && !Character.isLetter(head.charAt(end - 1))) {
            parts.add(head.substring(start, end));
          }
        }
      }
    }
    return parts;
  }

  private static Fit fit(Delimiter delimiter, FileSample sample) {
    List<FileSample.Line> lines = delimiter.records(sample);
    int[] counts = delimiter.countsIn(lines.subList(0, Math.min(LINES_COUNTED, lines.size())));
    Map.Entry<Integer, Long> usual =
        Arrays.stream(counts)
            .boxed()
            .collect(Collectors.groupingBy(count -> count, Collectors.counting()))
            .entrySet()
            .stream()
            .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry::getKey))
            .orElse(Map.entry(0, 0L));
    int first = (int) Arrays.stream(counts).takeWhile(count -> count != usual.getKey()).count();
    int titles =
        first <= MOST_TITLES && first <= usual.getValue() && usual.getValue() > 1 ? first : 0;
    int rows = counts.length - titles;
    return new Fit(delimiter, usual.getKey() + 1, titles, rows, (double) usual.getValue() / rows);
  }
}
