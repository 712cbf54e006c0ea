package dev.skep.functions.aggregate;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/// Finds the value of a given rank among numbers without sorting them. NaN is the greatest.
final class RankedValues {
  private static final int FEW = 32;

  private final double[] values;

  /// How many of the values are not NaN. They come first.
  private final int ordered;

  /// @param values which this object rearranges
  RankedValues(double[] values) {
    this.values = values;
    int kept = 0;
    for (double value : values) {
      values[kept] = value;
      kept += Double.isNaN(value) ? 0 : 1;
    }
    this.ordered = kept;
  }

  /// @param rank from zero
  double at(int rank) {
    if (rank >= ordered) {
      return Double.NaN;
    }
    int from = 0;
    int to = ordered;
    while (to - from > FEW) {
      // No arrangement of the values can make random pivots slow.
      double pivot = values[ThreadLocalRandom.current().nextInt(from, to)];
      int less = moveForward(from, to, Math.nextDown(pivot));
      if (rank < less && pivot != Double.NEGATIVE_INFINITY) {
        to = less;
      } else {
        from = moveForward(less, to, pivot);
        if (rank < from) {
          return pivot;
        }
      }
    }
    Arrays.sort(values, from, to);
    return values[rank];
  }

  /// The value that follows the one last asked for, which had this rank.
  double after(int rank) {
    double least = rank + 1 < ordered ? values[rank + 1] : Double.NaN;
    for (int i = rank + 2; i < ordered; i++) {
      least = Math.min(least, values[i]);
    }
    return least;
  }

  /// Moves the values of at most `limit` to the front of a range, without branches, and gives where
  /// they end.
  private int moveForward(int from, int to, double limit) {
    double[] values = this.values;
    int end = from;
    for (int i = from; i < to; i++) {
      double value = values[i];
      values[i] = values[end];
      values[end] = value;
      end += value <= limit ? 1 : 0;
    }
    return end;
  }
}
