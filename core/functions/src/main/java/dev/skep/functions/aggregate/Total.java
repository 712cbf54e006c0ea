package dev.skep.functions.aggregate;

import dev.skep.columns.vector.Vector;
import dev.skep.functions.Accumulator;

/// A sum that also counts its terms. A group's sum and count lie side by side, in one cache line.
/// The partial result is the sum alone, NULL if there were no terms.
interface Total extends Accumulator {
  long terms(int group);

  void addTerms(int group, long terms);

  @Override
  default void merge(int[] groups, int count, Vector states) {
    add(groups, count, new Vector[] {states});
  }
}
