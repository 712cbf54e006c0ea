package dev.skep.columns.type;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;

/// An exact number, held unscaled as `extension * 2^64 + value` with **both words signed**. So the
/// extension is zero whenever the number fits a long, and a wide column of everyday amounts costs
/// no more than a narrow one.
public record DecimalType(int precision, int scale) implements DataType {
  public static final int MAX_PRECISION = 38;

  /// The most digits that always fit a long.
  public static final int MAX_NARROW_PRECISION = 18;

  public DecimalType {
    if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT,
          "decimal(%d,%d) is not a type: precision must be 1 to 38, and scale 0 to the precision"
              .formatted(precision, scale));
    }
  }

  @Override
  public Layout layout() {
    return Layout.LONG;
  }

  @Override
  public boolean isWide() {
    return precision > MAX_NARROW_PRECISION;
  }

  @Override
  public String toString() {
    return "decimal(" + precision + "," + scale + ")";
  }
}
