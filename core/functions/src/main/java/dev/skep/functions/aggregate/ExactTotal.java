package dev.skep.functions.aggregate;

import dev.skep.columns.memory.Capacity;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.decimal.Decimals;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Sums integers or unscaled decimals in one word, with a second that exists only once some sum has
/// needed it.
final class ExactTotal implements Total {
  /// The extension of a sum that outgrew both words. No decimal has it.
  private static final long OVERFLOWED = Long.MIN_VALUE;

  private final DataType result;
  private long[] cells = {};
  private long @Nullable [] extensions;

  /// @param result BIGINT, which wraps around, or a decimal type, which is NULL on overflow
  ExactTotal(DataType result) {
    this.result = result;
  }

  @Override
  public void ensureGroups(int groupCount) {
    if (2L * groupCount > cells.length) {
      cells = Arrays.copyOf(cells, Capacity.grow(cells.length, 2L * groupCount));
      if (extensions != null) {
        extensions = Arrays.copyOf(extensions, cells.length / 2);
      }
    }
  }

  @Override
  public void add(int[] groups, int count, Vector[] arguments) {
    long[] cells = this.cells;
    long[] values = Inputs.longs(arguments[0]);
    int[] ids = Inputs.ids(arguments[0]);
    boolean[] nulls = arguments[0].base().nulls();
    for (int row = 0; row < count; row++) {
      int index = ids == null ? row : ids[row];
      if (nulls == null || !nulls[index]) {
        int cell = 2 * groups[row];
        long before = cells[cell];
        long value = values[index];
        long sum = before + value;
        cells[cell] = sum;
        cells[cell + 1]++;
        if (((before ^ sum) & (value ^ sum)) < 0) {
          // Leaving the loop keeps calls out of it, which lets the JIT compiler optimise it.
          addCarefully(groups, row, count, arguments[0], before);
          break;
        }
      }
    }
    if (((LongVector) arguments[0].base()).extensions() != null) {
      for (int row = 0; row < count; row++) {
        if (!arguments[0].isNull(row)) {
          extend(groups[row], arguments[0].getExtension(row));
        }
      }
    }
  }

  /// Takes over at a row whose value was just added to `before` and wrapped around.
  private void addCarefully(int[] groups, int first, int count, Vector values, long before) {
    extend(groups[first], before < 0 ? -1 : 1);
    for (int row = first + 1; row < count; row++) {
      if (!values.isNull(row)) {
        addWord(groups[row], values.getLong(row));
        addTerms(groups[row], 1);
      }
    }
  }

  /// Sums the halves of the words apart, which no batch can overflow.
  @Override
  public void addToFirst(int count, Vector[] arguments) {
    if (((LongVector) arguments[0].base()).extensions() != null) {
      add(new int[count], count, arguments);
      return;
    }
    long[] values = Inputs.longs(arguments[0]);
    int[] ids = Inputs.ids(arguments[0]);
    boolean[] nulls = arguments[0].base().nulls();
    long wrapped = 0;
    long upper = 0;
    int skipped = 0;
    for (int row = 0; row < count; row++) {
      int index = ids == null ? row : ids[row];
      if (nulls == null || !nulls[index]) {
        wrapped += values[index];
        upper += values[index] >> 32;
      } else {
        skipped++;
      }
    }
    long lower = wrapped - (upper << 32);
    addWord(0, wrapped);
    extend(0, Decimals.extension(wrapped, (upper + (lower >>> 32)) >> 32));
    addTerms(0, count - skipped);
  }

  long value(int group) {
    return cells[2 * group];
  }

  long extension(int group) {
    return extensions == null ? 0 : extensions[group];
  }

  /// Whether the group has terms and their sum is within the result type.
  boolean hasSum(int group) {
    return terms(group) != 0
        && (!(result instanceof DecimalType decimal)
            || (extension(group) != OVERFLOWED
                && Decimals.fits(value(group), extension(group), decimal.precision())));
  }

  @Override
  public long terms(int group) {
    return cells[2 * group + 1];
  }

  @Override
  public void addTerms(int group, long terms) {
    cells[2 * group + 1] += terms;
  }

  @Override
  public Vector state(int[] groups, int count) {
    return sums(groups, count, false);
  }

  @Override
  public Vector result(int[] groups, int count) {
    return sums(groups, count, true);
  }

  @Override
  public long retainedBytes() {
    return (long) Long.BYTES * (cells.length + (extensions == null ? 0L : extensions.length));
  }

  private LongVector sums(int[] groups, int count, boolean checked) {
    long[] sums = new long[count];
    boolean[] nulls = null;
    for (int row = 0; row < count; row++) {
      int group = groups[row];
      sums[row] = value(group);
      if (checked ? !hasSum(group) : terms(group) == 0) {
        nulls = Inputs.withNull(nulls, row, count);
      }
    }
    return new LongVector(
        count, sums, extensions == null ? null : Rows.gather(extensions, groups, count), nulls);
  }

  private void addWord(int group, long value) {
    long before = cells[2 * group];
    cells[2 * group] = before + value;
    extend(group, Decimals.carry(before, value, before + value));
  }

  private void extend(int group, long extension) {
    if (extension == 0 || result == Primitive.BIGINT) {
      return;
    }
    if (extensions == null) {
      extensions = new long[cells.length / 2];
    }
    long before = extensions[group];
    long sum = before + extension;
    boolean overflowed =
        before == OVERFLOWED
            || extension == OVERFLOWED
            || Decimals.carry(before, extension, sum) != 0;
    extensions[group] = overflowed ? OVERFLOWED : sum;
  }
}
