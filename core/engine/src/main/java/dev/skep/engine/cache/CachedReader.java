package dev.skep.engine.cache;

import dev.skep.columns.vector.Vector;
import dev.skep.formats.ColumnStatistics;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.SplitReader;
import java.util.List;

/// Reads a split whose requested columns are all in the cache.
final class CachedReader implements SplitReader {
  private final List<CachedColumn> columns;
  private final int[] runLengths;
  private int run = -1;

  /// @param columns at least one, in the order of the request's
  CachedReader(ReadRequest request, List<CachedColumn> columns) {
    this.columns = columns;
    boolean mayMatch =
        request
            .filter()
            .mayMatch(
                column -> {
                  int position = request.columns().indexOf(column);
                  return position < 0
                      ? ColumnStatistics.UNKNOWN
                      : columns.get(position).statistics();
                });
    runLengths = mayMatch ? columns.getFirst().runLengths() : new int[0];
  }

  @Override
  public int next() {
    return ++run < runLengths.length ? runLengths[run] : 0;
  }

  @Override
  public Vector read(int column, int[] rows, int count) {
    return columns.get(column).runs().get(run).read(rows, count, count == runLengths[run]);
  }

  @Override
  public void close() {}
}
