package dev.forager.exec.builtin.text;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.forager.bytes.Buffer;
import dev.forager.exec.call.KernelCall;
import dev.forager.exec.call.TextFunction;
import dev.forager.exec.call.TypeKind;
import dev.forager.exec.kernel.Cells;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/** {@code md5}, {@code sha1} and {@code sha2} of a string, in hexadecimal. */
public final class Digests implements TextFunction {
  private static final byte[] HEX = "0123456789abcdef".getBytes(US_ASCII);

  private final MessageDigest digest;
  private final Buffer text = new Buffer();

  private Digests(String algorithm) {
    try {
      digest = MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalArgumentException("this JVM has no " + algorithm, e);
    }
  }

  public static @Nullable TextFunction of(KernelCall call, String algorithm) {
    return call.kind(0) == TypeKind.STRING ? new Digests(algorithm) : null;
  }

  public static @Nullable TextFunction sha2(KernelCall call) {
    Integer bits = call.number(1);
    return bits != null && Set.of(224, 256, 384, 512).contains(bits)
        ? of(call, "SHA-" + bits)
        : null;
  }

  @Override
  public boolean applyTo(byte[] bytes, int start, int end, ColumnVector out, int row) {
    digest.update(bytes, start, end - start);
    text.clear();
    for (byte value : digest.digest()) {
      text.write(HEX[value >> 4 & 15]);
      text.write(HEX[value & 15]);
    }
    Cells.setText(out, row, text);
    return true;
  }
}
