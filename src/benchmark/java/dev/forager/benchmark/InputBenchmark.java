package dev.forager.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.format.registry.TextLayout;
import dev.forager.plan.Settings;
import dev.forager.source.lines.LineReader;
import dev.forager.source.lines.TextFiles;
import dev.forager.source.lines.Transcoder;
import dev.forager.storage.Storage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Objects;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.infra.Blackhole;

/** Finding lines, and turning GBK into UTF-8 beside the JDK's way. */
public class InputBenchmark extends PerRow {
  private static final Charset GBK = Charset.forName("GBK");

  private final byte[][] chinese = Samples.lines("%s\t%s\t用户从 %s 打开了商品页面 %s\t价格 %s 元", GBK);
  private final byte[] room = new byte[Transcoder.room(1000)];
  private byte[] text;
  private Transcoder transcoder;

  @Setup
  public void prepare() {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    for (byte[] line : Samples.lines(Samples.TSV + "\n", UTF_8)) {
      joined.writeBytes(line);
    }
    text = joined.toByteArray();
    TextFiles files = new TextFiles(TextLayout.plain(GBK), Storage.configuration(Settings.NONE));
    transcoder = Objects.requireNonNull(files.transcoder());
  }

  @Benchmark
  public void lines(Blackhole sink) throws IOException {
    LineReader reader = LineReader.of(new ByteArrayInputStream(text));
    while (reader.fill()) {
      while (reader.next()) {
        sink.consume(reader.end());
      }
    }
  }

  @Benchmark
  public void gbk(Blackhole sink) {
    for (byte[] line : chinese) {
      sink.consume(transcoder.toUtf8(line, 0, line.length, room, 0));
    }
  }

  @Benchmark
  public void gbkByJdk(Blackhole sink) {
    for (byte[] line : chinese) {
      sink.consume(new String(line, GBK).getBytes(UTF_8));
    }
  }
}
