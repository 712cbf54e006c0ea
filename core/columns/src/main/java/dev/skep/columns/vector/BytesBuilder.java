package dev.skep.columns.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.columns.memory.Capacity;
import java.util.Arrays;

/// An `append` method adds a whole value. The `write` methods add a piece of one, which `endValue`
/// completes.
public final class BytesBuilder extends RangeBuilder {
  private static final int EXPECTED_VALUE_BYTES = 12;

  private byte[] data;
  private int position;

  public BytesBuilder(int expectedRows) {
    this(expectedRows, (long) expectedRows * EXPECTED_VALUE_BYTES);
  }

  public BytesBuilder(int expectedRows, long expectedBytes) {
    super(expectedRows);
    data = new byte[Capacity.grow(0, expectedBytes)];
  }

  public void append(byte[] source, int start, int length) {
    write(source, start, length);
    endValue();
  }

  public void append(byte[] value) {
    append(value, 0, value.length);
  }

  public void append(Bytes value) {
    append(value.data(), value.start(), value.length());
  }

  public void append(String value) {
    append(value.getBytes(UTF_8));
  }

  public void write(int oneByte) {
    reserve(1)[position++] = (byte) oneByte;
  }

  public void write(byte[] source, int start, int length) {
    System.arraycopy(source, start, reserve(length), position, length);
    position += length;
  }

  public void write(Bytes piece) {
    write(piece.data(), piece.start(), piece.length());
  }

  public void write(String piece) {
    byte[] encoded = piece.getBytes(UTF_8);
    write(encoded, 0, encoded.length);
  }

  /// Gives an array with room for `length` bytes at [#position]. Fill it, then call [#moveTo].
  public byte[] reserve(long length) {
    if (length > data.length - position) {
      data = Arrays.copyOf(data, Capacity.grow(data.length, position + length));
    }
    return data;
  }

  public int position() {
    return position;
  }

  /// Sets where the unfinished value ends; moving back drops its last bytes.
  public void moveTo(int newPosition) {
    position = newPosition;
  }

  @Override
  public void appendAll(Vector source) {
    BytesVector flat = (BytesVector) source.flatten();
    byte[] from = flat.data();
    int[] fromStarts = flat.starts();
    int[] fromLengths = flat.lengths();
    makeRoom(flat.size());
    for (int row = 0; row < flat.size(); row++) {
      starts[size + row] = position;
      lengths[size + row] = fromLengths[row];
      write(from, fromStarts[row], fromLengths[row]);
    }
    valueStart = position;
    finishCopy(flat);
  }

  @Override
  public BytesVector build() {
    return new BytesVector(size, data, starts, lengths, nulls);
  }

  @Override
  int contentSize() {
    return position;
  }

  @Override
  void appendPresent(FlatVector source, int row) {
    BytesVector bytes = (BytesVector) source;
    append(bytes.data(), bytes.starts()[row], bytes.lengths()[row]);
  }
}
