package dev.skep.functions.aggregate;

import dev.skep.columns.vector.Vector;
import dev.skep.functions.Accumulator;

/// Gives an aggregate of one argument only the rows in which a second is not NULL either.
///
/// @param position of the argument that is aggregated
record OfPairs(Accumulator single, int position) implements Accumulator {
  @Override
  public void ensureGroups(int groupCount) {
    single.ensureGroups(groupCount);
  }

  @Override
  public void add(int[] groups, int count, Vector[] arguments) {
    Vector paired = arguments[position].flatten().withNulls(Inputs.anyNull(arguments, count));
    single.add(groups, count, new Vector[] {paired});
  }

  @Override
  public Vector state(int[] groups, int count) {
    return single.state(groups, count);
  }

  @Override
  public void merge(int[] groups, int count, Vector states) {
    single.merge(groups, count, states);
  }

  @Override
  public Vector result(int[] groups, int count) {
    return single.result(groups, count);
  }

  @Override
  public long retainedBytes() {
    return single.retainedBytes();
  }
}
