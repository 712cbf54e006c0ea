package dev.skep.functions.aggregate;

import dev.skep.columns.memory.Capacity;
import dev.skep.columns.vector.DoubleVector;
import dev.skep.columns.vector.Vector;
import java.util.Arrays;

/// Adds in the order of the rows, as Hive does.
final class DoubleTotal implements Total {
  private double[] cells = {};

  @Override
  public void ensureGroups(int groupCount) {
    if (2L * groupCount > cells.length) {
      cells = Arrays.copyOf(cells, Capacity.grow(cells.length, 2L * groupCount));
    }
  }

  @Override
  public void add(int[] groups, int count, Vector[] arguments) {
    double[] cells = this.cells;
    double[] values = Inputs.doubles(arguments[0]);
    int[] ids = Inputs.ids(arguments[0]);
    boolean[] nulls = arguments[0].base().nulls();
    for (int row = 0; row < count; row++) {
      int index = ids == null ? row : ids[row];
      if (nulls == null || !nulls[index]) {
        int cell = 2 * groups[row];
        cells[cell] += values[index];
        cells[cell + 1]++;
      }
    }
  }

  @Override
  public void addToFirst(int count, Vector[] arguments) {
    double[] values = Inputs.doubles(arguments[0]);
    int[] ids = Inputs.ids(arguments[0]);
    boolean[] nulls = arguments[0].base().nulls();
    double sum = cells[0];
    int terms = 0;
    for (int row = 0; row < count; row++) {
      int index = ids == null ? row : ids[row];
      if (nulls == null || !nulls[index]) {
        sum += values[index];
        terms++;
      }
    }
    cells[0] = sum;
    cells[1] += terms;
  }

  double sum(int group) {
    return cells[2 * group];
  }

  @Override
  public long terms(int group) {
    return (long) cells[2 * group + 1];
  }

  @Override
  public void addTerms(int group, long terms) {
    cells[2 * group + 1] += (double) terms;
  }

  @Override
  public Vector state(int[] groups, int count) {
    double[] sums = new double[count];
    boolean[] nulls = null;
    for (int row = 0; row < count; row++) {
      sums[row] = sum(groups[row]);
      if (terms(groups[row]) == 0) {
        nulls = Inputs.withNull(nulls, row, count);
      }
    }
    return new DoubleVector(count, sums, nulls);
  }

  @Override
  public Vector result(int[] groups, int count) {
    return state(groups, count);
  }

  @Override
  public long retainedBytes() {
    return (long) Double.BYTES * cells.length;
  }
}
