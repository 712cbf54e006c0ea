package dev.skep.functions.system;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.skep.columns.error.SkepException;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.kernel.Kernel;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;

/// Makes version 4 UUIDs from the key stream of AES under a random key, which is as unpredictable
/// as `UUID.randomUUID` and many times faster.
final class RandomIdentifiers implements Kernel {
  private static final int BYTES = 16;
  private static final int LENGTH = 36;
  private static final int VERSION_BYTE = 6;
  private static final int VARIANT_BYTE = 8;
  private static final byte[] DIGITS = "0123456789abcdef".getBytes(US_ASCII);

  /// Where each byte's two digits go. Hyphens fill the gaps.
  private static final int[] PLACES = {0, 2, 4, 6, 9, 11, 14, 16, 19, 21, 24, 26, 28, 30, 32, 34};

  private final Cipher keyStream;

  RandomIdentifiers() {
    try {
      keyStream = Cipher.getInstance("AES/CTR/NoPadding");
      keyStream.init(Cipher.ENCRYPT_MODE, KeyGenerator.getInstance("AES").generateKey());
    } catch (GeneralSecurityException e) {
      throw SkepException.from(e);
    }
  }

  @Override
  public Vector apply(Vector[] arguments, int size) {
    byte[] random = keyStream.update(new byte[BYTES * size]);
    byte[] text = new byte[LENGTH];
    Arrays.fill(text, (byte) '-');
    BytesBuilder out = new BytesBuilder(size, (long) LENGTH * size);
    for (int start = 0; start < BYTES * size; start += BYTES) {
      random[start + VERSION_BYTE] = (byte) ((random[start + VERSION_BYTE] & 0x0F) | 0x40);
      random[start + VARIANT_BYTE] = (byte) ((random[start + VARIANT_BYTE] & 0x3F) | 0x80);
      for (int i = 0; i < BYTES; i++) {
        text[PLACES[i]] = DIGITS[(random[start + i] >> 4) & 0xF];
        text[PLACES[i] + 1] = DIGITS[random[start + i] & 0xF];
      }
      out.append(text);
    }
    return out.build();
  }
}
