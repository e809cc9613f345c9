package dev.forager.regex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** For a longer run, pass {@code -Dregex.patterns=1000000} and {@code -Dregex.seed=N}. */
class BytePatternPropertyTest {
  private static final int PATTERNS = Integer.getInteger("regex.patterns", 10_000);
  private static final int LINES = 12;
  private static final int[] FLAGS = {
    0, 0, Pattern.DOTALL, Pattern.DOTALL, Pattern.DOTALL | Pattern.CASE_INSENSITIVE
  };

  @Test
  void randomPatternsGiveTheGroupsOfTheJdk() {
    Random random = new Random(Long.getLong("regex.seed", 1));
    RandomPatterns patterns = new RandomPatterns(random);
    int onMachine = 0;
    int matched = 0;
    int tooSlow = 0;
    for (int i = 0; i < PATTERNS; i++) {
      RandomPatterns.Sample sample = patterns.pattern();
      int flags = FLAGS[random.nextInt(FLAGS.length)];
      Oracle oracle = new Oracle(sample.regex(), flags);
      onMachine += oracle.usesMachine() ? 1 : 0;
      Pattern pattern = Pattern.compile(WordBoundaries.inAnyScript(sample.regex()), flags);
      for (int j = 0; j < LINES; j++) {
        byte[] line = patterns.line(sample);
        if (!new RationedText(new String(line, UTF_8)).sufficesFor(pattern)) {
          tooSlow++;
          continue;
        }
        // Bytes around the line must have no effect, and there may be none.
        ByteArrayOutputStream buffer = new ByteArrayOutputStream();
        pad(buffer, patterns, random);
        int start = buffer.size();
        buffer.writeBytes(line);
        pad(buffer, patterns, random);
        matched += oracle.check(buffer.toByteArray(), start, start + line.length) ? 1 : 0;
      }
    }
    assertThat(onMachine).isGreaterThan(PATTERNS * 3 / 4);
    assertThat(matched).isBetween(PATTERNS * LINES / 3, PATTERNS * LINES * 3 / 4);
    assertThat(tooSlow).isLessThan(PATTERNS * LINES / 50);
  }

  private static void pad(ByteArrayOutputStream buffer, RandomPatterns patterns, Random random) {
    for (int i = random.nextInt(3) * 4; i > 0; i--) {
      buffer.writeBytes(patterns.noise());
    }
  }

  /** Picks out the few lines on which the JDK, which has no budget, would take most of the time. */
  private static final class RationedText implements CharSequence {
    private final String text;
    private int readsLeft = 50_000;

    RationedText(String text) {
      this.text = text;
    }

    boolean sufficesFor(Pattern pattern) {
      try {
        Matcher matcher = pattern.matcher(this);
        matcher.matches();
        matcher.reset();
        while (matcher.find()) {
          readsLeft--;
        }
        return true;
      } catch (MatchBudgetException e) {
        return false;
      }
    }

    @Override
    public char charAt(int index) {
      if (--readsLeft < 0) {
        throw MatchBudget.outOfSteps();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
