package dev.forager.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.regex.ByteMatcher;
import dev.forager.regex.BytePattern;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** The byte matcher beside java.util.regex, which has to decode each line first. */
public class RegexBenchmark extends PerRow {
  /** Kinds of regex, which all match every line. */
  public enum Kind {
    CLASSES("(\\d+) \\[([^\\]]+)\\] (\\S+) \"(\\S+) ([^\"]*)\" (\\S+) (\\S+)"),
    LAZY("(.*?) \\[(.*?)\\] (.*?) \"(.*?) (.*?)\" (.*?) (.*)"),
    CHOICES(
        "^(\\d+) \\[(.+)\\] ([\\d.]+|-) \"(PUT|POST|GET) ([^?\"]+)(?:\\?([^\"]*))?\"(?: (.+))?$");

    private final String regex;

    Kind(String regex) {
      this.regex = regex;
    }
  }

  @Param public Kind kind;

  private final byte[][] lines = Samples.lines("%s [%s] %s \"GET %s\" %s €", UTF_8);
  private ByteMatcher ours;
  private Matcher jdk;

  @Setup
  public void compile() {
    ours = BytePattern.compile(kind.regex, 0).matcher();
    jdk = Pattern.compile(kind.regex).matcher("");
  }

  @Benchmark
  public void bytes(Blackhole sink) {
    for (byte[] line : lines) {
      require(ours.matches(line, 0, line.length));
      sink.consume(ours.end(5));
    }
  }

  @Benchmark
  public void jdk(Blackhole sink) {
    for (byte[] line : lines) {
      require(jdk.reset(new String(line, UTF_8)).matches());
      sink.consume(jdk.end(5));
    }
  }

  private void require(boolean matched) {
    if (!matched) {
      throw new IllegalStateException(kind + " does not match a line");
    }
  }
}
