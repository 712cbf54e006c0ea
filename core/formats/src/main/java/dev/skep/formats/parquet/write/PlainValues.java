package dev.skep.formats.parquet.write;

import static java.util.Objects.requireNonNull;

import dev.skep.columns.memory.Capacity;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.DoubleVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.formats.parquet.encoding.Words;
import dev.skep.formats.parquet.footer.SchemaNode;
import dev.skep.formats.parquet.types.StoredTimes;
import dev.skep.functions.time.HybridCalendar;
import dev.skep.functions.time.Times;
import org.apache.parquet.format.SchemaElement;

/// Gives each value its bytes in the PLAIN encoding, without the length that precedes a string. A
/// boolean gets one byte.
final class PlainValues {
  private PlainValues() {}

  /// Values of a fixed width lie one after another from the start of the array.
  static BytesVector of(FlatVector values, SchemaElement leaf) {
    int width = SchemaNode.width(leaf);
    return switch (requireNonNull(leaf.getType())) {
      case BYTE_ARRAY -> (BytesVector) values;
      case BOOLEAN -> words(((LongVector) values).values(), values.size(), 1);
      case INT32, INT64 -> words(((LongVector) values).values(), values.size(), width);
      case FLOAT, DOUBLE -> words(bits((DoubleVector) values, width), values.size(), width);
      case INT96 -> timestamps((LongVector) values);
      case FIXED_LEN_BYTE_ARRAY -> decimals((LongVector) values, width);
    };
  }

  private static long[] bits(DoubleVector values, int width) {
    long[] bits = new long[values.size()];
    for (int i = 0; i < bits.length; i++) {
      double value = values.values()[i];
      bits[i] =
          width == Float.BYTES
              ? Float.floatToRawIntBits((float) value)
              : Double.doubleToRawLongBits(value);
    }
    return bits;
  }

  private static BytesVector words(long[] values, int count, int width) {
    BytesVector out = allocate(count, width);
    for (int i = 0; i < count; i++) {
      Words.putLong(out.data(), i * width, values[i]);
    }
    return out;
  }

  /// Hive takes every INT96 to be in the hybrid calendar.
  private static BytesVector timestamps(LongVector values) {
    BytesVector out = allocate(values.size(), SchemaNode.INT96_BYTES);
    for (int i = 0; i < values.size(); i++) {
      long micros = values.values()[i];
      long day = HybridCalendar.toHybrid(Times.date(micros)) + StoredTimes.EPOCH_JULIAN_DAY;
      long nanos = Times.timeOfDay(micros) * Times.NANOS_PER_MICRO + values.getExtension(i);
      Words.putLong(out.data(), out.starts()[i], nanos);
      Words.putInt(out.data(), out.starts()[i] + Long.BYTES, (int) day);
    }
    return out;
  }

  private static BytesVector decimals(LongVector values, int width) {
    BytesVector out = allocate(values.size(), width);
    int high = Math.max(0, width - Long.BYTES);
    for (int i = 0; i < values.size(); i++) {
      long value = values.values()[i];
      if (high > 0) {
        putBigEndian(out.data(), i * width, values.getExtension(i) + (value >> 63), high);
      }
      putBigEndian(out.data(), i * width + high, value, width - high);
    }
    return out;
  }

  private static void putBigEndian(byte[] data, int position, long value, int length) {
    Words.putLong(data, position, Long.reverseBytes(value << (Long.SIZE - length * Byte.SIZE)));
  }

  private static BytesVector allocate(int count, int width) {
    int[] starts = new int[count];
    int[] lengths = new int[count];
    for (int i = 0; i < count; i++) {
      starts[i] = i * width;
      lengths[i] = width;
    }
    byte[] data = new byte[Capacity.grow(0, (long) count * width + Words.PADDING)];
    return new BytesVector(count, data, starts, lengths, null);
  }
}
