package dev.skep.functions;

import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.Vector;
import java.util.List;

/// A function that works only over a window, ready for one call.
public record BoundWindow(List<DataType> parameters, DataType result, Reach reach, Body body) {
  /// Which other rows a row's value depends on.
  public sealed interface Reach {
    /// Only on how many come before and after it. Its partition and peers may then reach beyond the
    /// rows that are given.
    record Place() implements Reach {}

    record Neighbours(long distance) implements Reach {}

    record Frame() implements Reach {}
  }

  /// Computes one value for each row. Must be safe for several threads.
  @FunctionalInterface
  public interface Body {
    Vector compute(WindowRows rows, Vector[] arguments, boolean ignoreNulls);
  }

  /// Whole partitions, one after another, each in window order. For each row the arrays give the
  /// range, end excluded, of its partition, of the rows that tie with it, and of its frame, which
  /// may be empty.
  ///
  /// @param earlierRanks how many groups of peers the first partition began before the first row
  public record WindowRows(
      int size, Ranges partitions, Ranges peers, Ranges frames, long earlierRanks) {}

  public record Ranges(int[] starts, int[] ends) {}
}
