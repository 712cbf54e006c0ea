package dev.skep.functions.hash;

import dev.skep.columns.value.Values;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;

/// The bytes in which Hive holds decimals and timestamps, which are what it gives to [Murmur3].
final class StoredBytes {
  private static final int SECOND_BITS = 31;
  private static final int FRACTION_DIGITS = 9;
  private static final int LEAST_IN_ONE_BYTE = -112;

  private StoredBytes() {}

  /// The digits in two's complement, without trailing zeros after the point.
  static byte[] decimal(long value, long extension, int scale) {
    return JavaHashes.trimmed(value, extension, scale).unscaledValue().toByteArray();
  }

  /// The low bits of the seconds, under a bit that says whether more follows: the fraction's digits
  /// in reverse, complemented if the high bits of the seconds follow them.
  static byte[] timestamp(long micros, long nanos) {
    Duration time = Values.toDuration(micros, nanos);
    long high = time.toSeconds() >> SECOND_BITS;
    int reversed = 0;
    for (int digit = 0, rest = time.toNanosPart(); digit < FRACTION_DIGITS; digit++, rest /= 10) {
      reversed = 10 * reversed + rest % 10;
    }
    boolean more = high != 0 || reversed != 0;
    ByteBuffer bytes = ByteBuffer.allocate(2 * Long.BYTES);
    bytes.putInt(((int) time.toSeconds() & Integer.MAX_VALUE) | (more ? Integer.MIN_VALUE : 0));
    if (high != 0) {
      putVariable(~reversed, bytes);
      putVariable(high, bytes);
    } else if (more) {
      putVariable(reversed, bytes);
    }
    return Arrays.copyOf(bytes.array(), bytes.position());
  }

  /// Hadoop's encoding of a number in as few bytes as it needs.
  private static void putVariable(long number, ByteBuffer out) {
    if (number >= LEAST_IN_ONE_BYTE && number <= Byte.MAX_VALUE) {
      out.put((byte) number);
      return;
    }
    long magnitude = number < 0 ? ~number : number;
    int length = Long.BYTES - Long.numberOfLeadingZeros(magnitude) / Byte.SIZE;
    out.put((byte) (LEAST_IN_ONE_BYTE - (number < 0 ? Long.BYTES : 0) - length));
    for (int i = length - 1; i >= 0; i--) {
      out.put((byte) (magnitude >> (i * Byte.SIZE)));
    }
  }
}
