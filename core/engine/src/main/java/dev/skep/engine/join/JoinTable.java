package dev.skep.engine.join;

import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.Vector;
import dev.skep.engine.evaluate.Selection;
import dev.skep.engine.hash.Grouping;
import dev.skep.engine.hash.KeyIndex;
import dev.skep.engine.pipeline.Batches;
import dev.skep.engine.pipeline.Crew;
import dev.skep.engine.plan.HashJoinKind;
import dev.skep.engine.plan.PhysicalPlan;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A join's build side, with its rows grouped by key. Only the marks of matched rows ever change.
final class JoinTable {
  /// What an index takes for each row, and for each column of its key.
  private static final int INDEX_BYTES_PER_ROW = 32;

  private static final int INDEX_BYTES_PER_KEY = 8;

  private final PhysicalPlan.HashJoin plan;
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

  /// @param rows from [#gather]
  JoinTable(PhysicalPlan.HashJoin plan, Batch rows) {
    this.plan = plan;
    this.rows = rows;
    this.size = rows.size() - (plan.kind().padsProbeRows() ? 1 : 0);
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

  /// The build rows as one batch and, if unmatched probe rows need it, one more row of NULLs.
  static Batch gather(PhysicalPlan.HashJoin plan, List<Batch> batches, Crew crew) {
    List<Batch> all = new ArrayList<>(batches);
    if (plan.kind().padsProbeRows()) {
      all.add(nulls(plan.build().types(), 1));
    }
    List<DataType> types = plan.build().types();
    Batch rows = Batches.concatenate(types, all, crew);
    Vector[] columns = new Vector[types.size()];
    crew.forRows(rows.size())
        .forEach(
            columns.length, i -> columns[i] = FewStrings.encoded(types.get(i), rows.column(i)));
    return new Batch(rows.size(), List.of(columns));
  }

  static long indexBytes(PhysicalPlan.HashJoin plan, long rows) {
    return rows * (INDEX_BYTES_PER_ROW + (long) INDEX_BYTES_PER_KEY * plan.keys().size());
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

  /// How many rows to offer to [#lastRows] once all probing is done.
  int lastRowCandidates() {
    return matched.length;
  }

  /// What the join yields for a range of build rows, by whether they were matched.
  Batch lastRows(int from, int length) {
    boolean wanted = plan.kind() == HashJoinKind.BUILD_SEMI;
    int[] picks = new int[length];
    int count = 0;
    for (int row = from; row < from + length; row++) {
      picks[count] = row;
      count += matched[row] == wanted ? 1 : 0;
    }
    return new SideBySide(nulls(plan.probe().types(), count), Selection.of(rows, picks, count))
        .pick(plan.outputs());
  }

  private static Batch nulls(List<DataType> types, int count) {
    return new Batch(
        count, types.stream().<Vector>map(type -> ConstantVector.ofNull(type, count)).toList());
  }
}
