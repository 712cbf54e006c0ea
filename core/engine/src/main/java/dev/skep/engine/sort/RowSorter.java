package dev.skep.engine.sort;

import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.Rows;
import dev.skep.engine.plan.SortKey;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/// Sorts rows stably, one word of one key at a time: all rows by the first word, then each run of
/// ties by the next.
final class RowSorter {
  /// The memory that sorting takes for each row.
  static final int BYTES_PER_ROW = 28;

  /// The depth at which a key's NULLs are set apart.
  private static final int NULLS = -1;

  private final List<SortColumn> columns;
  private final int[] order;
  private final int[] firstDifferences;
  private final long[] words;
  private final WordSorter sorter;
  private final Deque<Ties> open = new ArrayDeque<>();

  /// A range of `order` that agrees on all before this key and depth.
  private record Ties(int from, int to, int key, int depth) {}

  private RowSorter(Batch rows, List<SortKey> keys) {
    columns =
        keys.stream().map(key -> new SortColumn(key, rows.column(key.column().id()))).toList();
    order = Rows.range(0, rows.size());
    firstDifferences = new int[rows.size()];
    words = new long[rows.size()];
    sorter = new WordSorter(words, order);
  }

  /// @param limit only this many first rows need to be in their places
  static SortedRows sort(Batch rows, List<SortKey> keys, long limit) {
    RowSorter sorter = new RowSorter(rows, keys);
    Arrays.fill(sorter.firstDifferences, keys.size());
    sorter.beginKey(0, rows.size(), 0);
    while (!sorter.open.isEmpty()) {
      Ties ties = sorter.open.pop();
      if (ties.from() < limit) {
        sorter.refine(ties);
      }
    }
    return new SortedRows(rows, sorter.order, sorter.firstDifferences);
  }

  private void beginKey(int from, int to, int key) {
    if (to - from > 1 && key < columns.size()) {
      open.push(new Ties(from, to, key, columns.get(key).hasNulls() ? NULLS : 0));
    }
  }

  private void refine(Ties ties) {
    SortColumn column = columns.get(ties.key());
    if (ties.depth() == NULLS) {
      for (int i = ties.from(); i < ties.to(); i++) {
        words[i] = column.nullWord(order[i]);
      }
    } else {
      column.load(ties.depth(), order, ties.from(), ties.to(), words);
    }
    sorter.sort(ties.from(), ties.to());
    int start = ties.from();
    for (int end = start + 1; end <= ties.to(); end++) {
      if (end < ties.to() && words[end] == words[start]) {
        continue;
      }
      if (end < ties.to()) {
        firstDifferences[end] = ties.key();
      }
      if (end - start > 1) {
        descend(column, ties, start, end);
      }
      start = end;
    }
  }

  private void descend(SortColumn column, Ties parent, int from, int to) {
    boolean keyContinues =
        parent.depth() == NULLS
            ? !column.isNull(order[from])
            : column.continuesAfter(words[from], parent.depth());
    if (keyContinues) {
      open.push(new Ties(from, to, parent.key(), parent.depth() + 1));
    } else {
      beginKey(from, to, parent.key() + 1);
    }
  }
}
