package dev.skep.functions.aggregate;

import dev.skep.columns.memory.Capacity;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.Accumulator;
import java.util.Arrays;

/// Counts the rows in which no argument is NULL.
final class Count implements Accumulator {
  private long[] counts = {};

  @Override
  public void ensureGroups(int groupCount) {
    if (groupCount > counts.length) {
      counts = Arrays.copyOf(counts, Capacity.grow(counts.length, groupCount));
    }
  }

  @Override
  public void add(int[] groups, int count, Vector[] arguments) {
    long[] counts = this.counts;
    boolean[] skipped = Inputs.anyNull(arguments, count);
    for (int row = 0; row < count; row++) {
      counts[groups[row]] += skipped != null && skipped[row] ? 0 : 1;
    }
  }

  @Override
  public void addToFirst(int count, Vector[] arguments) {
    boolean[] skipped = Inputs.anyNull(arguments, count);
    int present = count;
    if (skipped != null) {
      for (int row = 0; row < count; row++) {
        present -= skipped[row] ? 1 : 0;
      }
    }
    counts[0] += present;
  }

  @Override
  public Vector state(int[] groups, int count) {
    return result(groups, count);
  }

  @Override
  public void merge(int[] groups, int count, Vector states) {
    long[] partial = Inputs.longs(states.flatten());
    for (int row = 0; row < count; row++) {
      counts[groups[row]] += partial[row];
    }
  }

  @Override
  public Vector result(int[] groups, int count) {
    return new LongVector(count, Rows.gather(counts, groups, count), null);
  }

  @Override
  public long retainedBytes() {
    return (long) Long.BYTES * counts.length;
  }
}
