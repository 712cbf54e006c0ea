package dev.skep.formats.schema;

import dev.skep.columns.type.DataType;
import dev.skep.columns.value.ValueOrder;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Vector;
import dev.skep.formats.ColumnStatistics;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/// Combines a column's statistics for consecutive parts of a file into those for the whole.
public final class StatisticsMerger {
  private final DataType type;
  private @Nullable Object min;
  private @Nullable Object max;
  private boolean boundsKnown = true;
  private boolean ascending = true;
  private long nulls;
  private boolean nullsKnown = true;

  private long rows;
  private long countedRows;
  private long distinctSum;
  private long largestDistinct;
  private long rowsOfLargest;

  public StatisticsMerger(DataType type) {
    this.type = type;
  }

  /// Orders two values that are in the classes of `Values`.
  public static int compare(DataType type, Object left, Object right) {
    Vector both = Values.toVector(type, List.of(left, right));
    return ValueOrder.of(type).compare(both, 0, both, 1);
  }

  public void add(long partRows, ColumnStatistics part) {
    nullsKnown &= part.nulls().isPresent();
    nulls += part.nulls().orElse(0);
    long present = partRows - part.nulls().orElse(0);
    if (present <= 0) {
      return;
    }
    rows += present;
    addBounds(part.min(), part.max());
    if (part.distinct().isPresent()) {
      long distinct = Math.min(present, part.distinct().getAsLong());
      countedRows += present;
      distinctSum += distinct;
      if (distinct > largestDistinct) {
        largestDistinct = distinct;
        rowsOfLargest = present;
      }
    }
  }

  public ColumnStatistics result() {
    return new ColumnStatistics(
        boundsKnown ? min : null,
        boundsKnown ? max : null,
        nullsKnown ? OptionalLong.of(nulls) : OptionalLong.empty(),
        countedRows * 2 < rows ? OptionalLong.empty() : OptionalLong.of(distinct()));
  }

  private void addBounds(@Nullable Object low, @Nullable Object high) {
    if (low == null || high == null) {
      boundsKnown = false;
    } else if (min == null || max == null) {
      min = low;
      max = high;
    } else {
      ascending &= compare(type, low, max) >= 0 && compare(type, high, max) > 0;
      min = compare(type, low, min) < 0 ? low : min;
      max = compare(type, high, max) > 0 ? high : max;
    }
  }

  /// Parts in ascending order each bring values of their own. Other parts are taken for random
  /// draws from one set of values, whose size follows from how many of them the richest part drew.
  private long distinct() {
    if (largestDistinct == 0) {
      return 0;
    }
    double most = (double) distinctSum * rows / countedRows;
    if (boundsKnown && ascending) {
      return Math.round(most);
    }
    double low = largestDistinct;
    double high = most;
    while (high - low > 0.25 + low / 1000) {
      double middle = (low + high) / 2;
      if (-middle * Math.expm1(-rowsOfLargest / middle) < largestDistinct) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return Math.round(low);
  }
}
