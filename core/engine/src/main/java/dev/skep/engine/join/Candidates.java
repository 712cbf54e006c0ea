package dev.skep.engine.join;

import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.Rows;
import dev.skep.engine.hash.KeyIndex;

/// Walks the pairs of rows that have equal keys, for one batch of probe rows, a batchful at a time.
final class Candidates {
  private final JoinTable table;
  private final int[] keys;
  private int probeRow;

  /// How many pairs of `probeRow` have been given.
  private int given;

  /// @param keys each probe row's key in the table, or `ABSENT`
  Candidates(JoinTable table, int[] keys) {
    this.table = table;
    this.keys = keys;
  }

  boolean hasNext() {
    return probeRow < keys.length;
  }

  /// The probe rows before this one have had all their pairs.
  int firstOpenRow() {
    return probeRow;
  }

  /// Leaves out the remaining pairs of the first open row.
  void skipOpenRow() {
    probeRow++;
    given = 0;
  }

  /// Leaves room for a further pair for each probe row that has none.
  Pairs next() {
    return table.hasUniqueKeys() ? allUnique() : nextRepeated();
  }

  private Pairs allUnique() {
    int[] probeRows = new int[keys.length];
    int count = 0;
    for (int row = 0; row < keys.length; row++) {
      probeRows[count] = row;
      count += ~keys[row] >>> 31;
    }
    probeRow = keys.length;
    return new Pairs(
        probeRows, count == keys.length ? keys : Rows.gather(keys, probeRows, count), count);
  }

  private Pairs nextRepeated() {
    int[] probeRows = new int[Batch.MAX_ROWS];
    int[] buildRows = new int[Batch.MAX_ROWS];
    int count = 0;
    int room = Batch.MAX_ROWS;
    while (probeRow < keys.length && room > 0) {
      int key = keys[probeRow];
      if (key == KeyIndex.ABSENT) {
        room--;
        probeRow++;
        continue;
      }
      int from = table.start(key) + given;
      int remaining = table.start(key + 1) - from;
      int taken = Math.min(remaining, room);
      for (int i = 0; i < taken; i++) {
        probeRows[count] = probeRow;
        buildRows[count++] = table.row(from + i);
      }
      room -= taken;
      given += taken;
      if (taken == remaining) {
        skipOpenRow();
      }
    }
    return new Pairs(probeRows, buildRows, count);
  }
}
