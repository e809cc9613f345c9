package dev.forager.source.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStream;
import dev.forager.error.ForagerException;
import dev.forager.source.lines.FileLines;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.lzo.LzoHadoopStreams;
import io.airlift.compress.lzo.LzopHadoopStreams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.xerial.snappy.SnappyFramedOutputStream;

class CodecTest {
  private static final Configuration CONFIGURATION = new Configuration(false);

  @TempDir Path folder;

  enum Packer {
    GZIP(".gz"),
    BZIP2(".BZ2"),
    ZSTD(".zst"),
    SNAPPY_FRAMES(".sz"),
    SNAPPY_HADOOP(".snappy"),
    LZ4_FRAMES(".lz4"),
    LZ4_HADOOP(".Lz4"),
    LZOP(".lzo"),
    LZO_HADOOP(".lzo_deflate"),
    DEFLATE(".deflate");

    final String extension;

    Packer(String extension) {
      this.extension = extension;
    }

    byte[] pack(List<String> lines) throws IOException {
      ByteArrayOutputStream packed = new ByteArrayOutputStream();
      try (OutputStream out = open(packed)) {
        out.write((String.join("\n", lines) + "\n").getBytes(UTF_8));
      }
      return packed.toByteArray();
    }

    OutputStream open(OutputStream out) throws IOException {
      return switch (this) {
        case GZIP -> new GZIPOutputStream(out);
        case BZIP2 -> new BZip2CompressorOutputStream(out, 1);
        case ZSTD -> new ZstdOutputStream(out).setChecksum(true);
        case SNAPPY_FRAMES -> new SnappyFramedOutputStream(out);
        case SNAPPY_HADOOP ->
            ReflectionUtils.newInstance(SnappyCodec.class, CONFIGURATION).createOutputStream(out);
        case LZ4_FRAMES -> new FramedLZ4CompressorOutputStream(out);
        case LZ4_HADOOP -> new Lz4HadoopStreams().createOutputStream(out);
        case LZOP -> new LzopHadoopStreams().createOutputStream(out);
        case LZO_HADOOP -> new LzoHadoopStreams().createOutputStream(out);
        case DEFLATE -> new DeflaterOutputStream(out);
      };
    }
  }

  @ParameterizedTest
  @EnumSource
  void filesOfManyBlocksAndFilesJoinedEndToEndAreRead(Packer packer) throws IOException {
    // The LZ4 frame writer takes minutes over a large input.
    List<String> lines = lines(packer == Packer.LZ4_FRAMES ? 100 : 15_000);
    byte[] packed = packer.pack(lines);
    assertThat(read("a" + packer.extension, packed)).isEqualTo(lines);
    assertThat(read("b" + packer.extension, concat(packed, packer.pack(List.of("more")))))
        .hasSize(lines.size() + 1)
        .endsWith("more");
  }

  @ParameterizedTest
  @EnumSource
  void aFileCutAnywhereFailsByName(Packer packer) throws IOException {
    byte[] packed = packer.pack(lines(4));
    for (int length = 1; length < packed.length; length++) {
      // Snappy's frames have no end mark, so its signature alone is a whole, empty file.
      if (packer != Packer.SNAPPY_FRAMES || length != 10) {
        byte[] cut = Arrays.copyOf(packed, length);
        assertThatThrownBy(() -> read("cut" + packer.extension, cut), "%d bytes", length)
            .isInstanceOf(ForagerException.class)
            .hasMessageContainingAll("cut" + packer.extension, "cut short");
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aSecondPartThatIsCutFails(Packer packer) throws IOException {
    byte[] packed = packer.pack(lines(4));
    for (int length = packer == Packer.SNAPPY_FRAMES ? 11 : 1; length < packed.length; length++) {
      byte[] cut = concat(packed, Arrays.copyOf(packed, length));
      assertThatThrownBy(() -> read("a" + packer.extension, cut), "%d bytes", length)
          .hasMessageContaining("cut short");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "BZIP2", "ZSTD", "SNAPPY_FRAMES", "LZ4_FRAMES", "DEFLATE"})
  void aChangedBitNeverGivesOtherLines(Packer packer) throws IOException {
    List<String> lines = lines(10);
    byte[] packed = packer.pack(lines);
    int failures = 0;
    for (int at = 0; at < packed.length; at++) {
      packed[at] ^= 1;
      try {
        assertThat(read("a" + packer.extension, packed)).as("byte %d", at).isEqualTo(lines);
      } catch (ForagerException e) {
        failures++;
      }
      packed[at] ^= 1;
    }
    assertThat(failures).isGreaterThan(packed.length / 2);
  }

  @ParameterizedTest
  @EnumSource
  void textUnderACodecsNameFails(Packer packer) {
    byte[] text = "plain text, long enough to look like a header\n".getBytes(UTF_8);
    assertThatThrownBy(() -> read("a" + packer.extension, text))
        .hasMessageContaining("a" + packer.extension);
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "BZIP2", "ZSTD", "LZ4_FRAMES", "LZOP"})
  void aMissingExtensionIsNamedAsTheCause(Packer packer) {
    assertThatThrownBy(() -> read("access.log", packer.pack(lines(3))))
        .hasMessageContainingAll(
            "access.log", "end in " + packer.extension.toLowerCase(Locale.ROOT));
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "BZIP2", "SNAPPY_HADOOP", "LZ4_HADOOP", "LZO_HADOOP"})
  void zerosAfterTheLastPartArePadding(Packer packer) throws IOException {
    byte[] packed = concat(packer.pack(List.of("a")), packer.pack(List.of("b")));
    for (int zeros : new int[] {4, 9, 511, 512, 200_001}) {
      assertThat(read("a" + packer.extension, concat(packed, new byte[zeros])))
          .as("%d zeros", zeros)
          .containsExactly("a", "b");
    }
  }

  @ParameterizedTest
  @EnumSource
  void otherBytesThatMayBeLostDataFail(Packer packer) throws IOException {
    byte[] packed = packer.pack(lines(4));
    byte[] hole = new byte[4096];
    for (byte[] damaged :
        List.of(
            hole,
            concat(concat(packed, hole), packed),
            concat(concat(packed, hole), new byte[] {1}),
            concat(packed, "a line that was appended\n".getBytes(UTF_8)),
            concat(concat(packed, Arrays.copyOf(packed, 12)), hole))) {
      assertThatThrownBy(() -> read("a" + packer.extension, damaged), "%d bytes", damaged.length)
          .isInstanceOf(ForagerException.class)
          .hasMessageContaining("a" + packer.extension);
    }
  }

  /** Its one copy has the distance 0, so it names the bytes that are in the buffer already. */
  @ParameterizedTest
  @CsvSource({"a.snappy, 180078560000000a", "a.lz4, 18780000b07878787878787878787878"})
  void aMalformedBlockDoesNotRepeatTheBlockBefore(String name, String hex) throws IOException {
    Packer packer = name.endsWith(".lz4") ? Packer.LZ4_HADOOP : Packer.SNAPPY_HADOOP;
    byte[] chunk = HexFormat.of().parseHex(hex);
    byte[] block =
        ByteBuffer.allocate(8 + chunk.length).putInt(24).putInt(chunk.length).put(chunk).array();
    byte[] file = concat(packer.pack(List.of("the block before, which is longer")), block);

    assertThatThrownBy(() -> read(name, file)).hasMessageContainingAll(name, "corrupt");
  }

  /** What the tools wrote for "1,a" and then "2,b" fifteen times. */
  @ParameterizedTest
  @CsvSource({
    "a.lz4, BCJNGGRApxEAAAB/MSxhCjIsYgQAIVAKMixiCgAAAADnC9k7",
    "best.lzo, iUxaTwANChoKEEAgoAlAAwkDAAAJAACBpGs4vVIAAAAAAXM83QS9AAAAQAAAAA+cMQyfGDEsYQoyLGIgGAwAEQAAAAAAAA==",
    "crc32.lzo, iUxaTwANChoKEEAgoBABAQUDABEIAACBpGs4vVIAAAAAAXNmMiLfAAAAQAAAACbDUkF/BjEsYQoyLGIKMiADDAAAASxiCjIsYgoyLGIKMixiCjIsYgoRAAAAAAAA",
    "piped.lzo, iUxaTwANChoKEEAgoAlAAQUDAAANAACBpGs4vVIAAAAAADfpBEcAAABAAAAAJpwxDJ8GMSxhCjIsYgoyIAMMAAABLGIKMixiCjIsYgoyLGIKMixiChEAAAAAAAA="
  })
  void filesOfTheCommandLineTools(String name, String base64) throws IOException {
    byte[] packed = Base64.getDecoder().decode(base64);
    assertThat(read(name, packed)).hasSize(16).startsWith("1,a", "2,b");
    packed[new String(packed, ISO_8859_1).indexOf("1,a")] = '7';
    assertThatThrownBy(() -> read(name, packed)).hasMessageContaining("checksum");
  }

  private static List<String> lines(int count) {
    return new Random(1).longs(count).mapToObj(Long::toString).toList();
  }

  private static byte[] concat(byte[] first, byte[] second) {
    return ByteBuffer.allocate(first.length + second.length).put(first).put(second).array();
  }

  private List<String> read(String name, byte[] bytes) throws IOException {
    Path file = Files.write(folder.resolve(name), bytes);
    return FileLines.read(file);
  }
}
