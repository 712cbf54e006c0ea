package dev.skep.functions.aggregate;

import dev.skep.columns.memory.Capacity;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Layout;
import dev.skep.columns.value.ValueOrder;
import dev.skep.columns.vector.DoubleVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.Accumulator;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// `min` and `max` of values that are held in longs or doubles. Each becomes a key whose least
/// value wins: a maximum complements the words, which reverses their order.
final class WordExtreme implements Accumulator {
  private final DataType type;
  private final long flip;
  private long[] keys = {};
  private boolean[] seen = {};

  /// Exists only once some value has had an extension. These are not complemented.
  private long @Nullable [] extensions;

  WordExtreme(DataType type, boolean greatest) {
    this.type = type;
    this.flip = greatest ? -1 : 0;
  }

  @Override
  public void ensureGroups(int groupCount) {
    int present = keys.length;
    if (groupCount > present) {
      keys = Arrays.copyOf(keys, Capacity.grow(present, groupCount));
      Arrays.fill(keys, present, keys.length, Long.MAX_VALUE);
      seen = Arrays.copyOf(seen, keys.length);
      if (extensions != null) {
        extensions = Arrays.copyOf(extensions, keys.length);
      }
    }
  }

  @Override
  public void add(int[] groups, int count, Vector[] arguments) {
    Vector words = words(arguments[0]);
    if (isExtended(words)) {
      addExtended(groups, count, words);
      return;
    }
    long[] keys = this.keys;
    long[] values = Inputs.longs(words);
    int[] ids = Inputs.ids(words);
    boolean[] nulls = words.base().nulls();
    for (int row = 0; row < count; row++) {
      int index = ids == null ? row : ids[row];
      long key = values[index] ^ flip;
      int group = groups[row];
      if (key <= keys[group] && (nulls == null || !nulls[index])) {
        keys[group] = key;
        seen[group] = true;
      }
    }
  }

  @Override
  public void addToFirst(int count, Vector[] arguments) {
    Vector words = words(arguments[0]);
    if (isExtended(words)) {
      addExtended(new int[count], count, words);
      return;
    }
    long[] values = Inputs.longs(words);
    int[] ids = Inputs.ids(words);
    boolean[] nulls = words.base().nulls();
    long least = keys[0];
    boolean any = seen[0];
    for (int row = 0; row < count; row++) {
      int index = ids == null ? row : ids[row];
      long key = values[index] ^ flip;
      if (key <= least && (nulls == null || !nulls[index])) {
        least = key;
        any = true;
      }
    }
    keys[0] = least;
    seen[0] = any;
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
    long[] words = new long[count];
    boolean[] nulls = null;
    for (int row = 0; row < count; row++) {
      if (seen[groups[row]]) {
        words[row] = keys[groups[row]] ^ flip;
      } else {
        nulls = Inputs.withNull(nulls, row, count);
      }
    }
    if (type.layout() == Layout.LONG) {
      return new LongVector(
          count, words, extensions == null ? null : Rows.gather(extensions, groups, count), nulls);
    }
    double[] values = new double[count];
    for (int row = 0; row < count; row++) {
      values[row] = Double.longBitsToDouble(reorder(words[row]));
    }
    return new DoubleVector(count, values, nulls);
  }

  @Override
  public long retainedBytes() {
    return (extensions == null ? 9L : 17L) * keys.length;
  }

  private boolean isExtended(Vector words) {
    return extensions != null || ((LongVector) words.base()).extensions() != null;
  }

  private void addExtended(int[] groups, int count, Vector words) {
    if (extensions == null) {
      extensions = new long[keys.length];
    }
    LongVector flat = (LongVector) words.flatten();
    boolean extensionIsMajor = type instanceof DecimalType;
    for (int row = 0; row < count; row++) {
      int group = groups[row];
      long key = flat.values()[row] ^ flip;
      long extension = flat.getExtension(row);
      int order =
          extensionIsMajor
              ? ValueOrder.compareWords(
                  extension ^ flip, key, extensions[group] ^ flip, keys[group])
              : ValueOrder.compareWords(
                  key, extension ^ flip, keys[group], extensions[group] ^ flip);
      if ((order < 0 || !seen[group]) && !flat.isNull(row)) {
        keys[group] = key;
        extensions[group] = extension;
        seen[group] = true;
      }
    }
  }

  private static Vector words(Vector vector) {
    if (vector.base() instanceof LongVector) {
      return vector;
    }
    DoubleVector flat = (DoubleVector) vector.flatten();
    double[] values = flat.values();
    long[] words = new long[flat.size()];
    for (int row = 0; row < words.length; row++) {
      words[row] = reorder(Double.doubleToLongBits(values[row]));
    }
    return new LongVector(words.length, words, flat.nulls());
  }

  /// Turns a double's bits into a word of the same order, and back. Unlike `ValueOrder.orderedBits`
  /// it keeps the sign of zero.
  private static long reorder(long bits) {
    return bits ^ ((bits >> 63) >>> 1);
  }
}
