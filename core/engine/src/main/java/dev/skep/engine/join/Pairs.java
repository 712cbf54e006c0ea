package dev.skep.engine.join;

import dev.skep.columns.vector.Rows;

/// Probe rows, ascending, each beside a build row.
record Pairs(int[] probeRows, int[] buildRows, int count) {
  Pairs select(int[] picks, int pickCount) {
    return pickCount == count
        ? this
        : new Pairs(
            Rows.gather(probeRows, picks, pickCount),
            Rows.gather(buildRows, picks, pickCount),
            pickCount);
  }
}
