package dev.skep.formats.parquet.encoding;

import dev.skep.columns.vector.DoubleVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Vector;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import org.apache.parquet.format.Type;

/// INT32, INT64, FLOAT and DOUBLE values that lie one after another.
final class PlainNumberDecoder implements ValueDecoder {
  private static final ValueLayout LONG =
      ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
  private static final ValueLayout DOUBLE =
      ValueLayout.JAVA_DOUBLE_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

  private final ByteCursor input;
  private final byte[] data;
  private final boolean floating;
  private final boolean wide;

  PlainNumberDecoder(ByteCursor input, Type type) {
    this.input = input;
    data = input.data();
    floating = type == Type.FLOAT || type == Type.DOUBLE;
    wide = type == Type.INT64 || type == Type.DOUBLE;
  }

  @Override
  public void skip(int count) {
    take(count);
  }

  @Override
  public Vector read(int count) {
    int start = take(count);
    return floating
        ? new DoubleVector(count, wide ? doubles(start, count) : floats(start, count), null)
        : new LongVector(count, wide ? longs(start, count) : ints(start, count), null);
  }

  @Override
  public Vector gather(int[] positions, int count, int span) {
    int start = take(span);
    return floating
        ? new DoubleVector(count, gatherFloating(start, positions, count), null)
        : new LongVector(count, gatherIntegers(start, positions, count), null);
  }

  private int take(int count) {
    return input.take((long) count * (wide ? Long.BYTES : Integer.BYTES));
  }

  private long[] longs(int start, int count) {
    long[] values = new long[count];
    MemorySegment.copy(MemorySegment.ofArray(data), LONG, start, values, 0, count);
    return values;
  }

  private double[] doubles(int start, int count) {
    double[] values = new double[count];
    MemorySegment.copy(MemorySegment.ofArray(data), DOUBLE, start, values, 0, count);
    return values;
  }

  private long[] ints(int start, int count) {
    long[] values = new long[count];
    for (int i = 0; i < count; i++) {
      values[i] = Words.getInt(data, start + i * Integer.BYTES);
    }
    return values;
  }

  private double[] floats(int start, int count) {
    double[] values = new double[count];
    for (int i = 0; i < count; i++) {
      values[i] = Float.intBitsToFloat(Words.getInt(data, start + i * Float.BYTES));
    }
    return values;
  }

  private long[] gatherIntegers(int start, int[] positions, int count) {
    long[] values = new long[count];
    for (int i = 0; i < count; i++) {
      values[i] =
          wide
              ? Words.getLong(data, start + positions[i] * Long.BYTES)
              : Words.getInt(data, start + positions[i] * Integer.BYTES);
    }
    return values;
  }

  private double[] gatherFloating(int start, int[] positions, int count) {
    double[] values = new double[count];
    for (int i = 0; i < count; i++) {
      values[i] =
          wide
              ? Double.longBitsToDouble(Words.getLong(data, start + positions[i] * Double.BYTES))
              : Float.intBitsToFloat(Words.getInt(data, start + positions[i] * Float.BYTES));
    }
    return values;
  }
}
