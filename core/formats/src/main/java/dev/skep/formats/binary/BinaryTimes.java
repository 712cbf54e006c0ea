package dev.skep.formats.binary;

import dev.skep.columns.value.Values;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.LongBuilder;
import dev.skep.functions.time.Times;
import java.nio.ByteBuffer;

/// Hive's binary timestamps: 31 bits of seconds, then if need be the nanoseconds with their digits
/// reversed, then if need be the higher bits of the seconds.
final class BinaryTimes {
  private static final int LOW_BITS = 31;
  private static final int NANO_DIGITS = 9;

  private BinaryTimes() {}

  static void read(ByteBuffer in, LongBuilder out) {
    int head = in.getInt();
    long seconds = head & Integer.MAX_VALUE;
    long reversed = head < 0 ? Varints.read(in) : 0;
    if (reversed < 0) {
      reversed = ~reversed;
      seconds |= Varints.read(in) << LOW_BITS;
    }
    if (Times.isInRange(seconds)) {
      Values.appendTime(seconds, reverse(reversed), out);
    } else {
      out.appendNull();
    }
  }

  static void write(long micros, long extension, BytesBuilder out) {
    long seconds = Times.epochSecond(micros);
    int reversed = reverse(Times.nanoOfSecond(micros, extension));
    long high = seconds >> LOW_BITS;
    boolean goesOn = high != 0 || reversed != 0;
    Varints.writeFixed(
        (seconds & Integer.MAX_VALUE) | (goesOn ? 1L << LOW_BITS : 0), Integer.BYTES, out);
    if (goesOn) {
      Varints.write(high == 0 ? reversed : ~reversed, out);
    }
    if (high != 0) {
      Varints.write(high, out);
    }
  }

  private static int reverse(long digits) {
    int reversed = 0;
    long rest = digits;
    for (int i = 0; i < NANO_DIGITS; i++, rest /= 10) {
      reversed = reversed * 10 + (int) (rest % 10);
    }
    return reversed;
  }
}
