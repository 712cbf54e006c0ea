package dev.skep.columns.value;

import dev.skep.columns.vector.Bytes;

/// Hashes for in-memory tables. They are never stored, so they may change between versions.
public final class Hashing {
  private static final long GOLDEN = 0x9E3779B97F4A7C15L;

  private Hashing() {}

  /// Spreads a word over all 64 bits.
  public static long mix(long word) {
    long mixed = (word ^ (word >>> 32)) * GOLDEN;
    return (mixed ^ (mixed >>> 29)) * GOLDEN;
  }

  public static long combine(long hash, long word) {
    return mix(Long.rotateLeft(hash, 23) + word);
  }

  public static long bytes(byte[] data, int start, int length) {
    long hash = length * GOLDEN;
    int end = start + length;
    int position = start;
    for (; position + Long.BYTES < end; position += Long.BYTES) {
      hash = Long.rotateLeft((hash ^ Bytes.word(data, position)) * GOLDEN, 29);
    }
    return mix(hash ^ Bytes.partialWord(data, position, end - position));
  }
}
