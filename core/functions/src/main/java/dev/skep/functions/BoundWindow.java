package dev.skep.functions;

import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.Vector;
import java.util.List;

/// A function that works only over a window, ready for one call.
///
/// @param usesFrame false if the frame does not matter, as for `rank` and `lag`
public record BoundWindow(
    List<DataType> parameters, DataType result, boolean usesFrame, Body body) {
  /// Computes one value for each row. Must be safe for several threads.
  @FunctionalInterface
  public interface Body {
    Vector compute(WindowRows rows, Vector[] arguments, boolean ignoreNulls);
  }

  /// Whole partitions, one after another, each in window order. For each row the arrays give the
  /// range, end excluded, of its partition, of the rows that tie with it, and of its frame, which
  /// may be empty.
  public record WindowRows(int size, Ranges partitions, Ranges peers, Ranges frames) {}

  public record Ranges(int[] starts, int[] ends) {}
}
