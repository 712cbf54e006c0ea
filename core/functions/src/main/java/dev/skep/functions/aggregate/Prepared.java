package dev.skep.functions.aggregate;

import dev.skep.columns.vector.Vector;
import dev.skep.functions.Accumulator;
import dev.skep.functions.kernel.Kernel;

/// Gives an aggregate of one argument a column that is computed from the call's arguments.
record Prepared(Accumulator single, Kernel preparation) implements Accumulator {
  @Override
  public void ensureGroups(int groupCount) {
    single.ensureGroups(groupCount);
  }

  @Override
  public void add(int[] groups, int count, Vector[] arguments) {
    single.add(groups, count, new Vector[] {preparation.apply(arguments, count)});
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
