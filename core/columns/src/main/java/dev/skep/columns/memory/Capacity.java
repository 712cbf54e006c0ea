package dev.skep.columns.memory;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;

/// How arrays grow.
public final class Capacity {
  /// The longest array that every JVM can make.
  private static final int MAX_LENGTH = Integer.MAX_VALUE - 16;

  private Capacity() {}

  /// A length of at least `needed`, and at least twice `present` if an array can be that long.
  public static int grow(int present, long needed) {
    if (needed > MAX_LENGTH) {
      throw new SkepException(
          ErrorCode.OUT_OF_MEMORY,
          "One column that the statement holds in memory exceeds 2 GB; filter the rows or select fewer");
    }
    return (int) Math.min(MAX_LENGTH, Math.max(needed, 2L * present));
  }
}
