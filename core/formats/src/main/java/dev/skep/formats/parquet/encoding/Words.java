package dev.skep.formats.parquet.encoding;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/// Little-endian numbers in byte arrays.
public final class Words {
  /// How many bytes must follow encoded data in its array, so that its last bits can be read as
  /// part of a whole word.
  public static final int PADDING = 16;

  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Words() {}

  public static int getInt(byte[] data, int position) {
    return (int) INTS.get(data, position);
  }

  public static long getLong(byte[] data, int position) {
    return (long) LONGS.get(data, position);
  }

  public static void putInt(byte[] data, int position, int value) {
    INTS.set(data, position, value);
  }

  public static void putLong(byte[] data, int position, long value) {
    LONGS.set(data, position, value);
  }

  /// The number of bits that hold 0 to `largest`.
  public static int bitWidth(int largest) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(largest);
  }
}
