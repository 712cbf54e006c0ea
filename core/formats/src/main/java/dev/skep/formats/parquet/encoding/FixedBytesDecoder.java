package dev.skep.formats.parquet.encoding;

import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import java.util.Arrays;

/// Byte strings of one length, INT96 among them, that lie one after another.
final class FixedBytesDecoder implements ValueDecoder {
  private final ByteCursor input;
  private final int length;
  private boolean sharesPage;

  FixedBytesDecoder(ByteCursor input, int length) {
    this.input = input;
    this.length = length;
  }

  @Override
  public void skip(int count) {
    input.take((long) count * length);
  }

  @Override
  public Vector read(int count) {
    return gather(Rows.range(0, count), count, count);
  }

  @Override
  public Vector gather(int[] positions, int count, int span) {
    int start = input.take((long) span * length);
    int[] starts = new int[count];
    int[] lengths = new int[count];
    for (int i = 0; i < count; i++) {
      starts[i] = start + positions[i] * length;
    }
    Arrays.fill(lengths, length);
    sharesPage = true;
    return new BytesVector(count, input.data(), starts, lengths, null);
  }

  @Override
  public boolean sharesPage() {
    return sharesPage;
  }
}
