package dev.skep.formats;

import java.util.function.IntFunction;

/// Lets a reader skip a stretch of rows by its statistics. It is only a hint: the scan tests every
/// row that it gets.
public interface StatisticsFilter {
  StatisticsFilter NONE = _ -> true;

  /// @param statistics gives the stretch's statistics for a position in the request's schema, on
  ///   demand
  boolean mayMatch(IntFunction<ColumnStatistics> statistics);
}
