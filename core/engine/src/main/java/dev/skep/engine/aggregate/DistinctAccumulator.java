package dev.skep.engine.aggregate;

import dev.skep.columns.memory.Capacity;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.Vector;
import dev.skep.engine.hash.KeyIndex;
import dev.skep.functions.Accumulator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Passes on only the first of a group's equal rows. Its state is each group's distinct rows, as an
/// array of structs.
final class DistinctAccumulator implements Accumulator {
  private final Accumulator target;

  /// Numbers the distinct rows of a group's number and the arguments.
  private final KeyIndex seen;

  /// Chains each group's rows backwards, by number plus one.
  private int[] lastOfGroup = {};

  private int[] previous = {};

  DistinctAccumulator(List<DataType> arguments, Accumulator target) {
    List<DataType> types = new ArrayList<>(arguments);
    types.addFirst(Primitive.INT);
    this.seen = new KeyIndex(types);
    this.target = target;
  }

  @Override
  public void ensureGroups(int groupCount) {
    lastOfGroup = withRoom(lastOfGroup, groupCount);
    target.ensureGroups(groupCount);
  }

  @Override
  public void add(int[] groups, int count, Vector[] arguments) {
    long[] groupColumn = new long[count];
    Arrays.setAll(groupColumn, row -> groups[row]);
    List<Vector> columns = new ArrayList<>(List.of(arguments));
    columns.addFirst(LongVector.of(groupColumn));
    int next = seen.size();
    int[] numbers = seen.add(new Batch(count, columns));
    previous = withRoom(previous, seen.size());
    int[] fresh = new int[seen.size() - next];
    int freshCount = 0;
    for (int row = 0; row < count; row++) {
      if (numbers[row] == next) {
        previous[next] = lastOfGroup[groups[row]];
        lastOfGroup[groups[row]] = ++next;
        fresh[freshCount++] = row;
      }
    }
    if (freshCount > 0) {
      target.add(
          Rows.gather(groups, fresh, freshCount), freshCount, select(List.of(arguments), fresh));
    }
  }

  @Override
  public Vector state(int[] groups, int count) {
    int[] starts = new int[count];
    int[] lengths = new int[count];
    int total = 0;
    for (int i = 0; i < count; i++) {
      starts[i] = total;
      for (int link = lastOfGroup[groups[i]]; link != 0; link = previous[link - 1]) {
        total++;
      }
      lengths[i] = total - starts[i];
    }
    int[] numbers = new int[total];
    for (int i = 0; i < count; i++) {
      int position = starts[i] + lengths[i];
      for (int link = lastOfGroup[groups[i]]; link != 0; link = previous[link - 1]) {
        numbers[--position] = link - 1;
      }
    }
    List<Vector> columns = seen.keys(numbers, total).columns();
    Vector rows = new StructVector(total, columns.subList(1, columns.size()), null);
    return new ArrayVector(count, starts, lengths, rows, null);
  }

  @Override
  public void merge(int[] groups, int count, Vector states) {
    ArrayVector arrays = (ArrayVector) states.flatten();
    int total = Arrays.stream(arrays.lengths(), 0, count).sum();
    int[] rowGroups = new int[total];
    int[] rows = new int[total];
    int position = 0;
    for (int i = 0; i < count; i++) {
      for (int element = 0; element < arrays.lengths()[i]; element++) {
        rowGroups[position] = groups[i];
        rows[position++] = arrays.starts()[i] + element;
      }
    }
    add(rowGroups, total, select(((StructVector) arrays.elements().flatten()).fields(), rows));
  }

  @Override
  public Vector result(int[] groups, int count) {
    return target.result(groups, count);
  }

  @Override
  public long retainedBytes() {
    return seen.retainedBytes()
        + 4L * (lastOfGroup.length + previous.length)
        + target.retainedBytes();
  }

  private static Vector[] select(List<Vector> columns, int[] rows) {
    return columns.stream().map(column -> column.select(rows, rows.length)).toArray(Vector[]::new);
  }

  private static int[] withRoom(int[] array, int length) {
    return length <= array.length
        ? array
        : Arrays.copyOf(array, Capacity.grow(array.length, length));
  }
}
