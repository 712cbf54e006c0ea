package dev.skep.functions.aggregate;

import dev.skep.columns.memory.Capacity;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Layout;
import dev.skep.columns.value.ValueOrder;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import dev.skep.columns.vector.VectorBuilder;
import dev.skep.functions.Accumulator;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Keeps one value of any type for each group: the least, the greatest or the first.
///
/// A batch's winners are appended to one vector, which is compacted when most of it is dead.
final class ChosenValue implements Accumulator {
  private static final int DEAD_ALLOWANCE_BYTES = 1 << 20;

  private final DataType type;
  private final @Nullable ValueOrder order;
  private final int direction;
  private VectorBuilder kept;
  private long liveBytes;
  private int groupCount;

  /// Each group's row in `kept`, where row 0 is NULL. While a batch is being added, the complement
  /// of a row of that batch.
  private int[] positions = {};

  private ChosenValue(DataType type, @Nullable ValueOrder order, int direction) {
    this.type = type;
    this.order = order;
    this.direction = direction;
    this.kept = newStore(type, 0);
  }

  static ChosenValue first(DataType type) {
    return new ChosenValue(type, null, 0);
  }

  /// As in Hive, a NULL inside a nested value never wins.
  static ChosenValue extreme(DataType type, boolean greatest) {
    ValueOrder order =
        type.layout() == Layout.BYTES ? ChosenValue::compareBytes : ValueOrder.of(type, greatest);
    return new ChosenValue(type, order, greatest ? 1 : -1);
  }

  @Override
  public void ensureGroups(int groupCount) {
    this.groupCount = Math.max(this.groupCount, groupCount);
    if (groupCount > positions.length) {
      positions = Arrays.copyOf(positions, Capacity.grow(positions.length, groupCount));
    }
  }

  @Override
  public void add(int[] groups, int count, Vector[] arguments) {
    int[] positions = this.positions;
    FlatVector stored = kept.build();
    FlatVector values = arguments[0].base();
    int[] ids = Inputs.ids(arguments[0]);
    boolean[] nulls = values.nulls();
    boolean changed = false;
    for (int row = 0; row < count; row++) {
      int index = ids == null ? row : ids[row];
      int position = positions[groups[row]];
      if ((nulls == null || !nulls[index])
          && (position == 0 || beats(values, index, position, stored))) {
        positions[groups[row]] = ~index;
        changed = true;
      }
    }
    if (changed) {
      keepWinners(groups, count, values);
    }
  }

  private boolean beats(FlatVector values, int index, int position, FlatVector stored) {
    if (order == null || position == ~index) {
      return false;
    }
    int comparison =
        position < 0
            ? order.compare(values, index, values, ~position)
            : order.compare(values, index, stored, position);
    return Integer.signum(comparison) == direction;
  }

  private void keepWinners(int[] groups, int count, FlatVector values) {
    for (int row = 0; row < count; row++) {
      int position = positions[groups[row]];
      if (position < 0) {
        positions[groups[row]] = kept.size();
        kept.appendFrom(values, ~position);
      }
    }
    if (kept.size() > 2L * groupCount
        && kept.retainedBytes() > 2 * liveBytes + DEAD_ALLOWANCE_BYTES) {
      compact();
    }
  }

  private void compact() {
    FlatVector old = kept.build();
    kept = newStore(type, groupCount);
    for (int group = 0; group < groupCount; group++) {
      if (positions[group] != 0) {
        kept.appendFrom(old, positions[group]);
        positions[group] = kept.size() - 1;
      }
    }
    liveBytes = kept.retainedBytes();
  }

  @Override
  public Vector state(int[] groups, int count) {
    return result(groups, count);
  }

  @Override
  public void merge(int[] groups, int count, Vector states) {
    add(groups, count, new Vector[] {states});
  }

  @Override
  public Vector result(int[] groups, int count) {
    return kept.build().select(Rows.gather(positions, groups, count), count);
  }

  @Override
  public long retainedBytes() {
    return kept.retainedBytes() + (long) Integer.BYTES * positions.length;
  }

  private static VectorBuilder newStore(DataType type, int groups) {
    VectorBuilder store = VectorBuilder.of(type, groups + 1);
    store.appendNull();
    return store;
  }

  /// Most comparisons with a group's extreme end at the first byte.
  private static int compareBytes(Vector left, int i, Vector right, int j) {
    BytesVector a = (BytesVector) left;
    BytesVector b = (BytesVector) right;
    int aStart = a.starts()[i];
    int bStart = b.starts()[j];
    int aLength = a.lengths()[i];
    int bLength = b.lengths()[j];
    if (aLength > 0 && bLength > 0 && a.data()[aStart] != b.data()[bStart]) {
      return Byte.compareUnsigned(a.data()[aStart], b.data()[bStart]);
    }
    return Arrays.compareUnsigned(
        a.data(), aStart, aStart + aLength, b.data(), bStart, bStart + bLength);
  }
}
