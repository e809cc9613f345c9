package dev.forager.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.forager.error.ForagerException;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Hides one text and shows any change to it. A key closes one text only, so it needs no nonce. */
record Encryption(String key) {
  static Encryption random() {
    byte[] key = new byte[32];
    new SecureRandom().nextBytes(key);
    return new Encryption(HexFormat.of().formatHex(key));
  }

  String close(String text) {
    return HexFormat.of().formatHex(run(Cipher.ENCRYPT_MODE, text.getBytes(UTF_8)));
  }

  String open(String sealed) {
    return new String(run(Cipher.DECRYPT_MODE, HexFormat.of().parseHex(sealed)), UTF_8);
  }

  private byte[] run(int mode, byte[] input) {
    try {
      Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
      cipher.init(
          mode,
          new SecretKeySpec(HexFormat.of().parseHex(key), "AES"),
          new GCMParameterSpec(128, new byte[12]));
      return cipher.doFinal(input);
    } catch (GeneralSecurityException e) {
      throw new ForagerException(
          "Cannot use the load's settings: they were changed in its staging folder.", e);
    }
  }
}
