package dev.skep.formats.parquet.write;

import dev.skep.columns.value.ValueOrder;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesVector;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// The least and greatest of a chunk's values, which it is shown as [PlainValues].
final class Bounds {
  /// Longer bounds would swell the footer, and are left out.
  private static final int LONGEST = 1024;

  private final Type type;
  private byte @Nullable [] min;
  private byte @Nullable [] max;
  private long minKey = Long.MAX_VALUE;
  private long maxKey = Long.MIN_VALUE;
  private boolean hasNan;

  Bounds(Type type) {
    this.type = type;
  }

  void add(BytesVector values) {
    for (int row = 0; row < values.size(); row++) {
      add(values.data(), values.starts()[row], values.lengths()[row]);
    }
  }

  void add(byte[] data, int start, int length) {
    long key = key(data, start, length);
    if (key <= minKey
        && (min == null || key < minKey || compareTie(data, start, length, min) < 0)) {
      minKey = key;
      min = Arrays.copyOfRange(data, start, start + length);
    }
    if (key >= maxKey
        && (max == null || key > maxKey || compareTie(data, start, length, max) > 0)) {
      maxKey = key;
      max = Arrays.copyOfRange(data, start, start + length);
    }
  }

  void describe(Statistics statistics) {
    if (type == Type.INT96 || hasNan || min == null || max == null) {
      return;
    }
    if (type == Type.FLOAT || type == Type.DOUBLE) {
      statistics.setNan_count(0);
      // The format asks for -0.0 as a lower bound of zero, and +0.0 as an upper one.
      min[min.length - 1] |= (byte) (minKey == 0 ? 0x80 : 0);
      max[max.length - 1] &= (byte) (maxKey == 0 ? 0x7F : 0xFF);
    }
    if (min.length <= LONGEST && max.length <= LONGEST) {
      statistics.setMin_value(min).setMax_value(max);
    }
  }

  /// A word in the order of the values. Byte strings that begin alike may share one.
  private long key(byte[] data, int start, int length) {
    long word = Bytes.partialWord(data, start, Math.min(length, Long.BYTES));
    return switch (type) {
      case BOOLEAN, INT64 -> word;
      case INT32 -> (int) word;
      case FLOAT -> key(Float.intBitsToFloat((int) word));
      case DOUBLE -> key(Double.longBitsToDouble(word));
      case BYTE_ARRAY -> Long.reverseBytes(word) ^ Long.MIN_VALUE;
      case FIXED_LEN_BYTE_ARRAY, INT96 -> Long.reverseBytes(word);
    };
  }

  private long key(double value) {
    hasNan |= Double.isNaN(value);
    return ValueOrder.orderedBits(value);
  }

  private static int compareTie(byte[] data, int start, int length, byte[] bound) {
    return Arrays.compareUnsigned(data, start, start + length, bound, 0, bound.length);
  }
}
