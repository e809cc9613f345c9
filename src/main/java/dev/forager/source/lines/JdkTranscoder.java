package dev.forager.source.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.nio.charset.CodingErrorAction;

/** Transcodes through the JDK's decoder, for UTF-16, UTF-32 and charsets that have shift states. */
final class JdkTranscoder implements Transcoder {
  private static final int CHUNK_CHARS = 4096;

  private final CharsetDecoder decoder;
  private final CharsetEncoder encoder;
  private final int unit;
  private final byte[] replacement;
  private final CharBuffer chars = CharBuffer.allocate(CHUNK_CHARS);

  JdkTranscoder(Charset charset, int unit, byte[] replacement) {
    this.decoder = charset.newDecoder();
    this.encoder = UTF_8.newEncoder().onMalformedInput(CodingErrorAction.REPLACE);
    this.unit = unit;
    this.replacement = replacement;
  }

  @Override
  public int toUtf8(byte[] bytes, int start, int end, byte[] out, int at) {
    ByteBuffer from = ByteBuffer.wrap(bytes, start, end - start);
    ByteBuffer to = ByteBuffer.wrap(out, at, out.length - at);
    decoder.reset();
    CoderResult result;
    do {
      result = decoder.decode(from, chars, true);
      drain(to);
      if (result.isError()) {
        // The decoder's own length for a lone surrogate takes in the next character too.
        int length = unit == 1 ? result.length() : Math.min(unit, from.remaining());
        from.position(from.position() + length);
        to.put(replacement);
      }
    } while (!result.isUnderflow());
    decoder.flush(chars);
    drain(to);
    return to.position();
  }

  private void drain(ByteBuffer to) {
    encoder.reset().encode(chars.flip(), to, true);
    chars.clear();
  }
}
