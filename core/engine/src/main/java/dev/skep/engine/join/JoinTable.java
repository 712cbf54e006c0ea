package dev.skep.engine.join;

import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.Batch;
import dev.skep.engine.hash.Grouping;
import dev.skep.engine.hash.KeyIndex;
import dev.skep.engine.plan.PhysicalPlan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A join's build side, with its rows grouped by key. Only the marks of matched rows ever change.
final class JoinTable {
  private final Batch rows;
  private final int size;
  private final KeyIndex index;

  /// The rows of key `k` are `rowsByKey[starts[k]..starts[k + 1])`. Both are absent if key `k` is
  /// just row `k`.
  private final int @Nullable [] starts;

  private final int @Nullable [] rowsByKey;

  /// Probes set these without a lock: all write the same value, and the scheduler orders them
  /// before the one reader that counts.
  private final boolean[] matched;

  /// @param rows the build side and, if unmatched probe rows need it, one more row of NULLs
  JoinTable(PhysicalPlan.HashJoin plan, Batch rows, int size) {
    this.rows = rows;
    this.size = size;
    List<DataType> types = plan.build().types();
    index = new KeyIndex(plan.keys().stream().map(key -> types.get(key.build())).toList());
    int[] keys =
        index.add(
            new Batch(
                size,
                plan.keys().stream().map(key -> rows.column(key.build()).slice(0, size)).toList()));
    matched = new boolean[plan.kind().yieldsBuildRowsLast() ? size : 0];
    if (index.size() == size) {
      starts = null;
      rowsByKey = null;
    } else {
      Grouping grouping = Grouping.of(keys, index.size());
      starts = grouping.starts();
      rowsByKey = grouping.rows();
    }
  }

  Batch rows() {
    return rows;
  }

  /// The number of rows, which is also the position of the row of NULLs.
  int size() {
    return size;
  }

  KeyIndex.Finder newFinder() {
    return index.newFinder();
  }

  boolean hasUniqueKeys() {
    return starts == null;
  }

  /// Where a key's rows begin, and those of the key before end, for [#row].
  int start(int key) {
    return starts == null ? key : starts[key];
  }

  int row(int position) {
    return rowsByKey == null ? position : rowsByKey[position];
  }

  boolean[] matched() {
    return matched;
  }

  long indexBytes() {
    return index.retainedBytes() + (starts == null ? 0 : 4L * (starts.length + size)) + size;
  }
}
