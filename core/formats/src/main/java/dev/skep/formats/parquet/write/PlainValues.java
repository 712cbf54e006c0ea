package dev.skep.formats.parquet.write;

import static java.util.Objects.requireNonNull;

import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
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
import org.apache.parquet.format.Type;

/// Writes values in the PLAIN encoding, except that a boolean gets a whole byte. Numbers are stored
/// a word at a time, each overwriting what the one before it had to spare.
final class PlainValues {
  private PlainValues() {}

  static void write(FlatVector values, SchemaElement leaf, BytesBuilder out) {
    Type type = requireNonNull(leaf.getType());
    int width = type == Type.BOOLEAN ? 1 : SchemaNode.width(leaf);
    int size = values.size();
    long length = values instanceof BytesVector strings ? length(strings) : (long) size * width;
    byte[] data = out.reserve(length + Words.PADDING);
    int start = out.position();
    switch (type) {
      case BYTE_ARRAY -> strings((BytesVector) values, data, start);
      case BOOLEAN, INT32, INT64 -> words(((LongVector) values).values(), size, width, data, start);
      case FLOAT -> floats(((DoubleVector) values).values(), size, data, start);
      case DOUBLE -> words(bits((DoubleVector) values), size, width, data, start);
      case INT96 -> timestamps((LongVector) values, data, start);
      case FIXED_LEN_BYTE_ARRAY -> decimals((LongVector) values, width, data, start);
    }
    out.moveTo(start + (int) length);
  }

  static long[] bits(DoubleVector values) {
    long[] bits = new long[values.size()];
    for (int i = 0; i < bits.length; i++) {
      bits[i] = Double.doubleToRawLongBits(values.values()[i]);
    }
    return bits;
  }

  private static long length(BytesVector strings) {
    int[] lengths = strings.lengths();
    long total = 0;
    for (int row = 0; row < strings.size(); row++) {
      total += lengths[row];
    }
    return total + (long) Integer.BYTES * strings.size();
  }

  private static void strings(BytesVector values, byte[] data, int start) {
    byte[] source = values.data();
    int[] starts = values.starts();
    int[] lengths = values.lengths();
    int position = start;
    for (int row = 0; row < values.size(); row++) {
      int length = lengths[row];
      Words.putInt(data, position, length);
      position += Integer.BYTES;
      if (length <= Long.BYTES) {
        Words.putLong(data, position, Bytes.partialWord(source, starts[row], length));
      } else {
        System.arraycopy(source, starts[row], data, position, length);
      }
      position += length;
    }
  }

  private static void words(long[] values, int count, int width, byte[] data, int start) {
    for (int i = 0; i < count; i++) {
      Words.putLong(data, start + i * width, values[i]);
    }
  }

  private static void floats(double[] values, int count, byte[] data, int start) {
    for (int i = 0; i < count; i++) {
      Words.putInt(data, start + i * Float.BYTES, Float.floatToRawIntBits((float) values[i]));
    }
  }

  /// Hive takes every INT96 to be in the hybrid calendar.
  private static void timestamps(LongVector values, byte[] data, int start) {
    for (int i = 0; i < values.size(); i++) {
      long micros = values.values()[i];
      long day = HybridCalendar.toHybrid(Times.date(micros)) + StoredTimes.EPOCH_JULIAN_DAY;
      long nanos = Times.timeOfDay(micros) * Times.NANOS_PER_MICRO + values.getExtension(i);
      int position = start + i * SchemaNode.INT96_BYTES;
      Words.putLong(data, position, nanos);
      Words.putInt(data, position + Long.BYTES, (int) day);
    }
  }

  private static void decimals(LongVector values, int width, byte[] data, int start) {
    long[] words = values.values();
    int high = Math.max(0, width - Long.BYTES);
    for (int i = 0; i < values.size(); i++) {
      int position = start + i * width;
      if (high > 0) {
        putBigEndian(data, position, values.getExtension(i) + (words[i] >> 63), high);
      }
      putBigEndian(data, position + high, words[i], width - high);
    }
  }

  private static void putBigEndian(byte[] data, int position, long value, int length) {
    Words.putLong(data, position, Long.reverseBytes(value << (Long.SIZE - length * Byte.SIZE)));
  }
}
