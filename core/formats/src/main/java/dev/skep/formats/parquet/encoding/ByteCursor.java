package dev.skep.formats.parquet.encoding;

/// Walks through part of a padded array and refuses to pass its end.
public final class ByteCursor {
  private final byte[] data;
  private final int end;
  private int position;

  public ByteCursor(byte[] data, int start, int end) {
    this.data = data;
    this.position = start;
    this.end = end;
  }

  public byte[] data() {
    return data;
  }

  public int position() {
    return position;
  }

  public int remaining() {
    return end - position;
  }

  /// Moves past some bytes and gives where they start.
  public int take(long length) {
    Malformed.unless(length >= 0 && length <= end - position, "a page ends before its values do");
    int start = position;
    position += (int) length;
    return start;
  }

  /// Moves past some bytes and gives a cursor over them.
  public ByteCursor part(long length) {
    int start = take(length);
    return new ByteCursor(data, start, position);
  }

  public int readByte() {
    return data[take(1)] & 0xFF;
  }

  public int readInt() {
    return Words.getInt(data, take(Integer.BYTES));
  }

  long readVarint() {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      int next = readByte();
      value |= (next & 0x7FL) << shift;
      if (next < 0x80) {
        return value;
      }
    }
    throw new Malformed("a page holds an overlong number");
  }

  long readZigZag() {
    long folded = readVarint();
    return (folded >>> 1) ^ -(folded & 1);
  }
}
