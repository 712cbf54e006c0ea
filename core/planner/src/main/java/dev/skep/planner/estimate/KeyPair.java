package dev.skep.planner.estimate;

import java.util.BitSet;
import java.util.List;

/// The two sides of an equality in a join.
public record KeyPair(ColumnEstimate left, ColumnEstimate right) {
  /// The share of all pairs of rows that agree in all keys. The keys that link the same two tables
  /// are taken for one foreign key, which has no more values than the smaller table has rows.
  public static double selectivity(List<KeyPair> keys) {
    double share = 1;
    BitSet counted = new BitSet();
    for (int i = 0; i < keys.size(); i = counted.nextClearBit(i + 1)) {
      KeyPair first = keys.get(i);
      double product = 1;
      double largest = 1;
      for (int j = i; j < keys.size(); j++) {
        KeyPair key = keys.get(j);
        if (key.linksSameTables(first)) {
          counted.set(j);
          product *= key.values();
          largest = Math.max(largest, key.values());
        }
      }
      double smallerTable = Math.min(first.left.sourceRows(), first.right.sourceRows());
      share /= Math.max(largest, Math.min(product, smallerTable));
    }
    return share;
  }

  /// The share of the left side's values that the right side has too.
  double leftCoverage() {
    return right.distinct() / values();
  }

  double rightCoverage() {
    return left.distinct() / values();
  }

  /// How many values both sides draw from. The smaller domain is taken to lie within the larger,
  /// and what a filter leaves of the larger to lie within the smaller: a query of sales picks from
  /// a calendar the days on which there were sales.
  private double values() {
    double shared = left.domain() < right.domain() ? within(left, right) : within(right, left);
    return Math.max(Math.max(left.distinct(), right.distinct()), shared);
  }

  /// How many values of the larger domain lie in the range of the smaller.
  private static double within(ColumnEstimate smaller, ColumnEstimate larger) {
    double share = (smaller.high() - smaller.low()) / (larger.high() - larger.low());
    return share >= 0
        ? Math.max(smaller.domain(), larger.domain() * Math.min(1, share))
        : smaller.domain();
  }

  private boolean linksSameTables(KeyPair other) {
    return left.sourceRows() == other.left.sourceRows()
        && right.sourceRows() == other.right.sourceRows();
  }
}
