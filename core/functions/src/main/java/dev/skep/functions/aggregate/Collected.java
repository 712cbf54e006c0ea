package dev.skep.functions.aggregate;

import dev.skep.columns.memory.Capacity;
import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.UnionType;
import dev.skep.columns.value.BytesIndex;
import dev.skep.columns.value.KeyEncoding;
import dev.skep.columns.value.MapEntries;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import dev.skep.columns.vector.VectorBuilder;
import dev.skep.functions.Accumulator;
import dev.skep.functions.BoundAggregate;
import dev.skep.functions.CallSite;
import dev.skep.functions.typing.Parameters;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Gathers each group's values, other than NULL, in the order in which they come. All lie in one
/// vector, where those of a group are chained from its last to its first.
final class Collected implements Accumulator {
  private final DataType element;
  private final VectorBuilder kept;

  /// The pairs of group and value so far; absent if repeats are kept.
  private final @Nullable BytesIndex seen;

  private int[] previous = {};
  private int[] lasts = {};
  private int[] sizes = {};

  private Collected(DataType element, boolean distinct) {
    this.element = element;
    this.kept = VectorBuilder.of(element, 0);
    this.seen = distinct ? new BytesIndex() : null;
  }

  static BoundAggregate bind(CallSite call, boolean distinct) {
    DataType element = Parameters.of(call, 1, Parameters::any).getFirst();
    if (element instanceof UnionType) {
      throw Parameters.mustBe(call, 0, "of a type other than UNIONTYPE");
    }
    DataType array = new ArrayType(element);
    return new BoundAggregate(
        List.of(element), array, array, true, () -> new Collected(element, distinct));
  }

  @Override
  public void ensureGroups(int groupCount) {
    if (groupCount > lasts.length) {
      lasts = Arrays.copyOf(lasts, Capacity.grow(lasts.length, groupCount));
      sizes = Arrays.copyOf(sizes, lasts.length);
    }
  }

  @Override
  public void add(int[] groups, int count, Vector[] arguments) {
    Vector values = arguments[0];
    boolean[] nulls = Rows.nullsOf(values);
    Vector keys = seen == null ? values : MapEntries.inKeyOrder(element, values);
    BytesBuilder key = new BytesBuilder(0);
    int[] rows = new int[count];
    int added = 0;
    int first = kept.size();
    if (count > previous.length - first) {
      previous = Arrays.copyOf(previous, Capacity.grow(previous.length, (long) first + count));
    }
    for (int row = 0; row < count; row++) {
      int group = groups[row];
      if ((nulls == null || !nulls[row]) && (seen == null || isNew(seen, group, keys, row, key))) {
        previous[first + added] = lasts[group];
        lasts[group] = first + added;
        sizes[group]++;
        rows[added++] = row;
      }
    }
    kept.appendAll(added == values.size() ? values : values.select(rows, added));
  }

  private static boolean isNew(
      BytesIndex seen, int group, Vector values, int row, BytesBuilder key) {
    key.moveTo(0);
    for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
      key.write(group >> shift);
    }
    KeyEncoding.write(values, row, key);
    int known = seen.size();
    return seen.add(key.reserve(0), 0, key.position()) == known;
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
    int[] starts = new int[count];
    int[] rows = new int[Capacity.grow(0, Arrays.stream(lengths).asLongStream().sum())];
    for (int row = 0, start = 0; row < count; start += lengths[row++]) {
      starts[row] = start;
      int position = lasts[groups[row]];
      for (int i = lengths[row] - 1; i >= 0; i--) {
        rows[start + i] = position;
        position = previous[position];
      }
    }
    return new ArrayVector(count, starts, lengths, kept.build().select(rows, rows.length), null);
  }

  @Override
  public long retainedBytes() {
    return kept.retainedBytes()
        + (seen == null ? 0 : seen.retainedBytes())
        + Integer.BYTES * (previous.length + 2L * lasts.length);
  }
}
