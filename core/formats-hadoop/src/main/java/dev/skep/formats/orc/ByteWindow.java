package dev.skep.formats.orc;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/// A stream's next bytes, in an array that decoders read directly. They may overrun the bytes by
/// [#REACH], and then ask whether they did.
final class ByteWindow {
  /// More than the longest run of integers, with its header and patches.
  static final int REACH = 4608;

  private static final int CAPACITY = 16 << 10;

  final byte[] data = new byte[CAPACITY + REACH + Long.BYTES];
  int position;

  private final InputStream source;
  private int limit;
  private boolean ended;

  ByteWindow(InputStream source) {
    this.source = source;
  }

  /// Puts [#REACH] bytes at `position`, or all that the stream has left.
  void fill() throws IOException {
    if (limit - position < REACH) {
      refill();
    }
  }

  /// Fails if more was read than the stream has.
  void check() throws EOFException {
    if (position > limit) {
      throw new EOFException(source + " ends early");
    }
  }

  int nextByte() {
    return data[position++] & 0xFF;
  }

  long nextVarint() {
    long value = 0;
    byte piece;
    int shift = 0;
    do {
      piece = data[position++];
      value |= (piece & 0x7FL) << shift;
      shift += 7;
    } while (piece < 0 && shift < Long.SIZE);
    return value;
  }

  static long fromZigzag(long zigzag) {
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  private void refill() throws IOException {
    check();
    if (!ended) {
      int left = limit - position;
      System.arraycopy(data, position, data, 0, left);
      position = 0;
      limit = left + source.readNBytes(data, left, CAPACITY - left);
      ended = limit < CAPACITY;
    }
  }
}
