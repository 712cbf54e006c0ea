package dev.skep.formats.parquet.encoding;

import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.Vector;

/// Byte strings that each follow their length.
final class PlainBytesDecoder implements ValueDecoder {
  /// Fewer values than one in this many are copied, so that they do not keep the page alive.
  private static final int SPARSE = 8;

  private final ByteCursor input;
  private boolean sharesPage;

  PlainBytesDecoder(ByteCursor input) {
    this.input = input;
  }

  @Override
  public void skip(int count) {
    byte[] data = input.data();
    int position = input.position();
    int end = position + input.remaining();
    for (int i = 0; i < count; i++) {
      position += Integer.BYTES + lengthAt(data, position, end);
    }
    input.take(position - input.position());
  }

  @Override
  public Vector read(int count) {
    sharesPage = true;
    return locate(count);
  }

  @Override
  public Vector gather(int[] positions, int count, int span) {
    if (count >= span / SPARSE) {
      return read(span).select(positions, count);
    }
    BytesBuilder values = new BytesBuilder(count);
    int passed = 0;
    for (int i = 0; i < count; i++) {
      skip(positions[i] - passed);
      int length = input.readInt();
      values.append(input.data(), input.take(length), length);
      passed = positions[i] + 1;
    }
    skip(span - passed);
    return values.build();
  }

  @Override
  public boolean sharesPage() {
    return sharesPage;
  }

  private BytesVector locate(int count) {
    byte[] data = input.data();
    int position = input.position();
    int end = position + input.remaining();
    int[] starts = new int[count];
    int[] lengths = new int[count];
    for (int i = 0; i < count; i++) {
      int length = lengthAt(data, position, end);
      starts[i] = position + Integer.BYTES;
      lengths[i] = length;
      position += Integer.BYTES + length;
    }
    input.take(position - input.position());
    return new BytesVector(count, data, starts, lengths, null);
  }

  private static int lengthAt(byte[] data, int position, int end) {
    int length = Words.getInt(data, position);
    Malformed.unless(
        (length | (end - Integer.BYTES - position - length)) >= 0, "a string overruns its page");
    return length;
  }
}
