package dev.forager.source.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Random;
import org.apache.commons.io.input.BrokenInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadAheadTest {
  private static final int BLOCK = ReadAhead.BLOCK_BYTES;

  private final Random random = new Random(8);

  @ParameterizedTest
  @ValueSource(ints = {0, 1, BLOCK, BLOCK + 1, 3 * BLOCK, 5 * BLOCK - 1})
  void givesTheSameBytesInReadsOfAnyLength(int length) throws IOException {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    ByteArrayOutputStream read = new ByteArrayOutputStream();
    try (InputStream in = new ReadAhead(new ByteArrayInputStream(bytes))) {
      byte[] part;
      do {
        part = in.readNBytes(1 + random.nextInt(BLOCK));
        read.writeBytes(part);
      } while (part.length > 0);
      assertThat(in.read()).isEqualTo(-1);
    }
    assertThat(read.toByteArray()).isEqualTo(bytes);
  }

  @Test
  void faultCountsOnlyOnceItsBlockIsRead() throws IOException {
    IOException fault = new IOException("cut short");
    try (InputStream early = failingAfterThreeBlocks(fault);
        InputStream whole = failingAfterThreeBlocks(fault)) {
      assertThat(early.readNBytes(3 * BLOCK)).hasSize(3 * BLOCK);
      assertThatThrownBy(whole::readAllBytes).isSameAs(fault);
      assertThatThrownBy(whole::read).isSameAs(fault);
    }
  }

  private static InputStream failingAfterThreeBlocks(IOException fault) {
    InputStream broken =
        new BrokenInputStream(fault) {
          @Override
          public void close() {}
        };
    byte[] good = new byte[3 * BLOCK + BLOCK / 2];
    return new ReadAhead(new SequenceInputStream(new ByteArrayInputStream(good), broken));
  }
}
