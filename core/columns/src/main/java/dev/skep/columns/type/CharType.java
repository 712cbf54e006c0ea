package dev.skep.columns.type;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;

/// Text of a fixed length. Vectors hold it **without** trailing spaces; it is padded on its way to
/// a client or file.
public record CharType(int length) implements DataType {
  public static final int MAX_LENGTH = 255;

  public CharType {
    if (length < 1 || length > MAX_LENGTH) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT,
          "char(" + length + ") is not a type: the length must be 1 to 255");
    }
  }

  @Override
  public Layout layout() {
    return Layout.BYTES;
  }

  @Override
  public String toString() {
    return "char(" + length + ")";
  }
}
