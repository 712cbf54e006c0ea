package dev.skep.columns.type;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;

/// Text of at most `length` code points.
public record VarcharType(int length) implements DataType {
  public static final int MAX_LENGTH = 65535;

  public VarcharType {
    if (length < 1 || length > MAX_LENGTH) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT,
          "varchar(" + length + ") is not a type: the length must be 1 to 65535");
    }
  }

  @Override
  public Layout layout() {
    return Layout.BYTES;
  }

  @Override
  public String toString() {
    return "varchar(" + length + ")";
  }
}
