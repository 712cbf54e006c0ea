package dev.skep.functions.mask;

/// Which characters or digits of a value a mask covers.
enum Coverage {
  ALL,
  FIRST,
  LAST,
  ALL_BUT_FIRST,
  ALL_BUT_LAST;

  /// @param index counted from 0 at the left
  /// @param count the function's n
  boolean covers(int index, int length, int count) {
    return switch (this) {
      case ALL -> true;
      case FIRST -> index < count;
      case LAST -> index >= length - count;
      case ALL_BUT_FIRST -> index >= count;
      case ALL_BUT_LAST -> index < length - count;
    };
  }
}
