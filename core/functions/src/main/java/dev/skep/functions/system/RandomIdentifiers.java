package dev.skep.functions.system;

import dev.skep.columns.error.SkepException;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.kernel.Kernel;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;

/// Makes version 4 UUIDs from the key stream of AES under a random key, which is as unpredictable
/// as `UUID.randomUUID` and many times faster.
final class RandomIdentifiers implements Kernel {
  private static final int BYTES = 16;
  private static final int LENGTH = 36;
  private static final int VERSION_BYTE = 6;
  private static final int VARIANT_BYTE = 8;

  /// Many small draws get the cipher compiled, with the processor's AES instructions, early.
  private static final int PER_DRAW = 32;

  private static final byte[] ZEROS = new byte[BYTES * PER_DRAW];
  private static final VarHandle PAIR =
      MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);

  /// The two hexadecimal digits of each byte.
  private static final short[] DIGITS = new short[1 << Byte.SIZE];

  static {
    for (int value = 0; value < DIGITS.length; value++) {
      DIGITS[value] =
          (short)
              (HexFormat.of().toHighHexDigit(value) << Byte.SIZE
                  | HexFormat.of().toLowHexDigit(value));
    }
  }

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
    byte[] data = new byte[LENGTH * size];
    Arrays.fill(data, (byte) '-');
    for (int first = 0; first < size; first += PER_DRAW) {
      byte[] random = keyStream.update(ZEROS);
      for (int i = 0; i < Math.min(PER_DRAW, size - first); i++) {
        write(random, BYTES * i, data, LENGTH * (first + i));
      }
    }
    int[] starts = new int[size];
    int[] lengths = new int[size];
    Arrays.setAll(starts, row -> LENGTH * row);
    Arrays.fill(lengths, LENGTH);
    return new BytesVector(size, data, starts, lengths, null);
  }

  private static void write(byte[] random, int from, byte[] text, int to) {
    random[from + VERSION_BYTE] = (byte) ((random[from + VERSION_BYTE] & 0x0F) | 0x40);
    random[from + VARIANT_BYTE] = (byte) ((random[from + VARIANT_BYTE] & 0x3F) | 0x80);
    for (int i = 0; i < BYTES; i++) {
      PAIR.set(text, to + PLACES[i], DIGITS[random[from + i] & 0xFF]);
    }
  }
}
