package dev.skep.engine.sort;

import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.Rows;
import dev.skep.engine.pipeline.Crew;
import dev.skep.engine.plan.SortKey;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/// Sorts rows stably, one word of one key at a time: all rows by the first word, then each run of
/// ties by the next.
final class RowSorter {
  /// The memory that sorting takes for each row.
  static final int BYTES_PER_ROW = 28;

  /// Ranges that are longer are worth sharing among workers.
  static final int ROWS_PER_PIECE = 1 << 16;

  /// The depth at which a key's NULLs are set apart.
  private static final int NULLS = -1;

  private final List<SortColumn> columns;
  private final int[] order;
  private final int[] firstDifferences;
  private final long[] words;
  private final WordSorter sorter;
  private final long limit;
  private final Crew crew;

  /// A range of `order` that agrees on all before this key and depth.
  private record Ties(int from, int to, int key, int depth) {}

  private RowSorter(Batch rows, List<SortKey> keys, long limit, Crew crew) {
    this.limit = limit;
    this.crew = crew;
    columns =
        keys.stream().map(key -> new SortColumn(key, rows.column(key.column().id()))).toList();
    order = Rows.range(0, rows.size());
    firstDifferences = new int[rows.size()];
    words = new long[rows.size()];
    sorter = new WordSorter(words, order, crew);
  }

  /// @param limit only this many first rows need to be in their places
  static SortedRows sort(Batch rows, List<SortKey> keys, long limit, Crew crew) {
    RowSorter sorter = new RowSorter(rows, keys, limit, crew);
    Arrays.fill(sorter.firstDifferences, keys.size());
    Deque<Ties> open = new ArrayDeque<>();
    sorter.beginKey(0, rows.size(), 0, open);
    sorter.settle(open);
    return new SortedRows(rows, sorter.order, sorter.firstDifferences);
  }

  private void settle(Deque<Ties> open) {
    while (!open.isEmpty()) {
      Ties ties = open.pop();
      if (ties.from() >= limit) {
        continue;
      }
      if (ties.to() - ties.from() > ROWS_PER_PIECE && columns.get(ties.key()).loadsInPieces()) {
        refineInPieces(ties, open);
      } else {
        load(ties, ties.from(), ties.to());
        sorter.sort(ties.from(), ties.to());
        findTies(ties, ties.from(), ties.to(), open);
      }
    }
  }

  private void beginKey(int from, int to, int key, Deque<Ties> open) {
    if (to - from > 1 && key < columns.size()) {
      open.push(new Ties(from, to, key, columns.get(key).hasNulls() ? NULLS : 0));
    }
  }

  private void refineInPieces(Ties ties, Deque<Ties> open) {
    crew.forEach(
        Math.ceilDiv(ties.to() - ties.from(), ROWS_PER_PIECE),
        piece -> {
          int from = ties.from() + piece * ROWS_PER_PIECE;
          load(ties, from, from + Math.min(ROWS_PER_PIECE, ties.to() - from));
        });
    sorter.sort(ties.from(), ties.to());
    List<Integer> cuts = cutsBetweenWords(ties);
    if (cuts.size() == 2) {
      findTies(ties, ties.from(), ties.to(), open);
      return;
    }
    crew.forEach(
        cuts.size() - 1,
        piece -> {
          Deque<Ties> own = new ArrayDeque<>();
          findTies(ties, cuts.get(piece), cuts.get(piece + 1), own);
          settle(own);
        });
  }

  /// The ends of a sorted range, and between them places where the word changes.
  private List<Integer> cutsBetweenWords(Ties ties) {
    List<Integer> cuts = new ArrayList<>(List.of(ties.from()));
    for (int cut = ties.from(); cut < ties.to(); cuts.add(cut)) {
      cut += Math.min(ROWS_PER_PIECE, ties.to() - cut);
      while (cut < ties.to() && words[cut] == words[cut - 1]) {
        cut++;
      }
      if (cut < ties.to()) {
        firstDifferences[cut] = ties.key();
      }
    }
    return cuts;
  }

  private void load(Ties ties, int from, int to) {
    SortColumn column = columns.get(ties.key());
    if (ties.depth() == NULLS) {
      for (int i = from; i < to; i++) {
        words[i] = column.nullWord(order[i]);
      }
    } else {
      column.load(ties.depth(), order, from, to, words);
    }
  }

  /// Opens the runs of equal words in a sorted part of `parent`.
  private void findTies(Ties parent, int from, int to, Deque<Ties> open) {
    int start = from;
    for (int end = start + 1; end <= to; end++) {
      if (end < to && words[end] == words[start]) {
        continue;
      }
      if (end < to) {
        firstDifferences[end] = parent.key();
      }
      if (end - start > 1) {
        descend(parent, start, end, open);
      }
      start = end;
    }
  }

  private void descend(Ties parent, int from, int to, Deque<Ties> open) {
    SortColumn column = columns.get(parent.key());
    boolean keyContinues =
        parent.depth() == NULLS
            ? !column.isNull(order[from])
            : column.continuesAfter(words[from], parent.depth());
    if (keyContinues) {
      open.push(new Ties(from, to, parent.key(), parent.depth() + 1));
    } else {
      beginKey(from, to, parent.key() + 1, open);
    }
  }
}
