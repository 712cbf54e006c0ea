package dev.skep.engine.sort;

import dev.skep.columns.memory.Reservation;
import dev.skep.columns.vector.Batch;
import java.util.ArrayList;
import java.util.List;

/// Rows in order, as ranges that several threads may fetch side by side.
public sealed interface SortedRanges extends AutoCloseable
    permits SortedRanges.InMemory, SpilledRuns {
  int count();

  /// Whether the range begins within a group, which was too large to stay whole.
  default boolean continuesGroup(int range) {
    return false;
  }

  /// @param memory is resized to what the range takes
  SortedRows get(int range, Reservation memory);

  @Override
  default void close() {}

  /// @param cuts where each range begins, and the last ends
  record InMemory(SortedRows rows, List<Integer> cuts) implements SortedRanges {
    private static final int LEAST_ROWS = 4 * Batch.MAX_ROWS;

    /// @param groupKeys rows that agree on this many first keys stay in one range
    static InMemory of(SortedRows rows, int groupKeys) {
      List<Integer> cuts = new ArrayList<>(List.of(0));
      for (int cut = 0; cut < rows.size(); cuts.add(cut)) {
        cut += Math.min(LEAST_ROWS, rows.size() - cut);
        while (cut < rows.size() && rows.firstDifferences()[cut] >= groupKeys) {
          cut++;
        }
      }
      return new InMemory(rows, cuts);
    }

    @Override
    public int count() {
      return cuts.size() - 1;
    }

    @Override
    public SortedRows get(int range, Reservation memory) {
      return rows.part(cuts.get(range), cuts.get(range + 1));
    }
  }
}
