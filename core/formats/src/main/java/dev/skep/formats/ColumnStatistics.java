package dev.skep.formats;

import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/// What is known of one column in some rows. Values are of the table's type, in the classes of
/// `Values`.
///
/// @param min no value is lower; absent if unknown, or if there may be a NaN
/// @param max no value is higher; absent likewise
/// @param nulls the exact number of NULLs
/// @param distinct an estimate of the number of distinct values, for planning only
public record ColumnStatistics(
    @Nullable Object min, @Nullable Object max, OptionalLong nulls, OptionalLong distinct) {
  public static final ColumnStatistics UNKNOWN =
      new ColumnStatistics(null, null, OptionalLong.empty(), OptionalLong.empty());
}
