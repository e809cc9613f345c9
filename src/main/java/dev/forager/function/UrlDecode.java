package dev.forager.function;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.error.Printable;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.HexFormat;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.jspecify.annotations.Nullable;

/**
 * {@code url_decode(text[, 'charset'])}: undoes {@code %XX} and {@code +}. The JDK's decoder does
 * not suit logs: it fails on a stray percent sign, hides bytes of the wrong charset behind U+FFFD,
 * and breaks a GBK character whose second byte was left as a letter.
 */
public final class UrlDecode extends TextUdf {
  public UrlDecode() {
    super("url_decode(text[, 'charset'])", 1, 2);
  }

  @Override
  Call prepare(String charset) throws UDFArgumentException {
    CharsetDecoder decoder = (charset.isEmpty() ? UTF_8 : charset(charset)).newDecoder();
    return new Call(
        PrimitiveObjectInspectorFactory.javaStringObjectInspector,
        text -> decode(text.toString(), decoder));
  }

  private static Charset charset(String name) throws UDFArgumentException {
    String problem = Printable.of(name) + " is no charset for URLs. Name one such as UTF-8 or GBK.";
    Charset charset;
    try {
      charset = Charset.forName(name.strip());
    } catch (IllegalArgumentException unknown) {
      throw new UDFArgumentException(problem);
    }
    if (!new String("a/".getBytes(US_ASCII), charset).equals("a/")) {
      throw new UDFArgumentException(problem);
    }
    return charset;
  }

  /** Gives null if the bytes are not text in the charset, so that a script can try another. */
  private static @Nullable String decode(String text, CharsetDecoder decoder) {
    if (text.indexOf('%') < 0) {
      return text.replace('+', ' ');
    }
    StringBuilder result = new StringBuilder(text.length());
    ByteBuffer run = ByteBuffer.allocate(text.length());
    try {
      int i = 0;
      while (i < text.length()) {
        char next = text.charAt(i++);
        if (next == '%' && isHexPair(text, i)) {
          run.put((byte) HexFormat.fromHexDigits(text, i, i + 2));
          i += 2;
        } else if (next < 0x80) {
          run.put((byte) (next == '+' ? ' ' : next));
        } else {
          result.append(decoder.decode(run.flip())).append(next);
          run.clear();
        }
      }
      return result.append(decoder.decode(run.flip())).toString();
    } catch (CharacterCodingException notInCharset) {
      return null;
    }
  }

  private static boolean isHexPair(String text, int start) {
    return start + 1 < text.length()
        && HexFormat.isHexDigit(text.charAt(start))
        && HexFormat.isHexDigit(text.charAt(start + 1));
  }
}
