package dev.skep.functions.aggregate;

import dev.skep.columns.memory.Capacity;
import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.UnionType;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import dev.skep.columns.vector.VectorBuilder;
import dev.skep.functions.Accumulator;
import dev.skep.functions.BoundAggregate;
import dev.skep.functions.CallSite;
import dev.skep.functions.typing.Parameters;
import java.util.Arrays;
import java.util.List;

/// Gathers each group's values, other than NULL, in the order in which they come.
///
/// All values lie in one vector. A group's positions in it are a range of `positions`, whose room
/// is a power of two; a full range moves to the end.
final class Collected implements Accumulator {
  private final VectorBuilder kept;
  private int[] positions = {};
  private int used;
  private int[] starts = {};
  private int[] sizes = {};

  private Collected(DataType element) {
    this.kept = VectorBuilder.of(element, 0);
  }

  static BoundAggregate bind(CallSite call, boolean distinct) {
    DataType element = Parameters.of(call, 1, Parameters::any).getFirst();
    if (element instanceof UnionType) {
      throw Parameters.mustBe(call, 0, "of a type other than UNIONTYPE");
    }
    DataType array = new ArrayType(element);
    return new BoundAggregate(
        List.of(element), array, array, true, distinct, () -> new Collected(element));
  }

  @Override
  public void ensureGroups(int groupCount) {
    if (groupCount > starts.length) {
      starts = Arrays.copyOf(starts, Capacity.grow(starts.length, groupCount));
      sizes = Arrays.copyOf(sizes, starts.length);
    }
  }

  @Override
  public void add(int[] groups, int count, Vector[] arguments) {
    Vector values = arguments[0];
    boolean[] nulls = Rows.nullsOf(values);
    int[] rows = new int[count];
    int added = 0;
    for (int row = 0; row < count; row++) {
      if (nulls == null || !nulls[row]) {
        int group = groups[row];
        if (Integer.bitCount(sizes[group]) <= 1) {
          moveToEnd(group);
        }
        positions[starts[group] + sizes[group]++] = kept.size() + added;
        rows[added++] = row;
      }
    }
    kept.appendAll(added == values.size() ? values : values.select(rows, added));
  }

  private void moveToEnd(int group) {
    long end = used + Math.max(1, 2L * sizes[group]);
    if (end > positions.length) {
      positions = Arrays.copyOf(positions, Capacity.grow(positions.length, end));
    }
    System.arraycopy(positions, starts[group], positions, used, sizes[group]);
    starts[group] = used;
    used = (int) end;
  }

  @Override
  public Vector state(int[] groups, int count) {
    return result(groups, count);
  }

  @Override
  public void merge(int[] groups, int count, Vector states) {
    ArrayVector arrays = (ArrayVector) states.flatten();
    int total = Capacity.grow(0, Arrays.stream(arrays.lengths(), 0, count).asLongStream().sum());
    int[] owners = new int[total];
    int[] rows = new int[total];
    for (int row = 0, next = 0; row < count; row++) {
      for (int i = 0; i < arrays.lengths()[row]; i++, next++) {
        owners[next] = groups[row];
        rows[next] = arrays.starts()[row] + i;
      }
    }
    add(owners, total, new Vector[] {arrays.elements().select(rows, total)});
  }

  @Override
  public Vector result(int[] groups, int count) {
    int[] lengths = Rows.gather(sizes, groups, count);
    int[] firsts = new int[count];
    int[] rows = new int[Capacity.grow(0, Arrays.stream(lengths).asLongStream().sum())];
    int next = 0;
    for (int row = 0; row < count; row++) {
      firsts[row] = next;
      System.arraycopy(positions, starts[groups[row]], rows, next, lengths[row]);
      next += lengths[row];
    }
    return new ArrayVector(count, firsts, lengths, kept.build().select(rows, rows.length), null);
  }

  @Override
  public long retainedBytes() {
    return kept.retainedBytes() + Integer.BYTES * (positions.length + 2L * starts.length);
  }
}
