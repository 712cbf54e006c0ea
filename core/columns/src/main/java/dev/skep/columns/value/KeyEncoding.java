package dev.skep.columns.value;

import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.DoubleVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.Vector;

/// Writes a value of any type as bytes that are equal exactly when the values are, so that a
/// [BytesIndex] can serve as a set of them. The bytes have no meaningful order and are never
/// stored. Maps must have been through [MapEntries#inKeyOrder].
public final class KeyEncoding {
  private KeyEncoding() {}

  /// Adds to the value that `out` is building.
  public static void write(Vector vector, int row, BytesBuilder out) {
    if (vector.isNull(row)) {
      out.write(0);
      return;
    }
    out.write(1);
    int index = vector.index(row);
    switch (vector.base()) {
      case LongVector longs -> {
        writeWord(longs.values()[index], out);
        writeWord(longs.getExtension(index), out);
      }
      case DoubleVector doubles -> writeWord(ValueOrder.orderedBits(doubles.values()[index]), out);
      case BytesVector bytes -> {
        writeWord(bytes.lengths()[index], out);
        out.write(bytes.data(), bytes.starts()[index], bytes.lengths()[index]);
      }
      case ArrayVector array -> {
        writeWord(array.lengths()[index], out);
        for (int i = 0; i < array.lengths()[index]; i++) {
          write(array.elements(), array.starts()[index] + i, out);
        }
      }
      case StructVector struct -> {
        for (Vector field : struct.fields()) {
          write(field, index, out);
        }
      }
    }
  }

  /// One key for each row, NULL where the row is.
  public static BytesVector encode(Vector vector) {
    BytesBuilder keys = new BytesBuilder(vector.size());
    for (int row = 0; row < vector.size(); row++) {
      if (vector.isNull(row)) {
        keys.appendNull();
      } else {
        write(vector, row, keys);
        keys.endValue();
      }
    }
    return keys.build();
  }

  private static void writeWord(long word, BytesBuilder out) {
    long rest = word;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      out.write((int) rest | 0x80);
    }
    out.write((int) rest);
  }
}
