package dev.skep.engine.sort;

import dev.skep.columns.type.DecimalType;
import dev.skep.columns.value.ValueOrder;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.DoubleVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.Vector;
import dev.skep.engine.plan.SortKey;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/// A sort key's values, each as a series of words whose signed order is the wanted order.
final class SortColumn {
  /// A string's word holds this many bytes, then one that counts them, or is one more if further
  /// bytes follow.
  private static final int BYTES_PER_WORD = 7;

  private final SortKey key;
  private final FlatVector values;
  private final long direction;

  SortColumn(SortKey key, Vector values) {
    this.key = key;
    this.values = values.flatten();
    this.direction = key.descending() ? -1 : 0;
  }

  /// Whether a row's word is the same in whatever range it is loaded.
  boolean loadsInPieces() {
    return !key.column().type().isNested();
  }

  boolean hasNulls() {
    return values.nulls() != null;
  }

  /// A word that puts NULLs before or after all values.
  long nullWord(int row) {
    return values.isNull(row) == key.nullsFirst() ? 0 : 1;
  }

  boolean isNull(int row) {
    return values.isNull(row);
  }

  /// Whether values that agree up to this word, at this depth, may differ in later ones.
  boolean continuesAfter(long word, int depth) {
    return switch (values) {
      case BytesVector _ -> ((word ^ direction) & 0xFF) > BYTES_PER_WORD;
      case LongVector longs -> depth == 0 && longs.extensions() != null;
      case DoubleVector _, ArrayVector _, StructVector _ -> false;
    };
  }

  /// Sets `words[i]` to the word at `depth` of row `rows[i]`, for `i` in a range. No row may be
  /// NULL.
  void load(int depth, int[] rows, int from, int to, long[] words) {
    switch (values) {
      case LongVector longs -> {
        // A decimal's extension is its major word; a timestamp's is its minor one.
        boolean isExtension = (key.column().type() instanceof DecimalType) == (depth == 0);
        long[] source =
            isExtension && longs.extensions() != null ? longs.extensions() : longs.values();
        for (int i = from; i < to; i++) {
          words[i] = source[rows[i]] ^ direction;
        }
      }
      case DoubleVector doubles -> {
        for (int i = from; i < to; i++) {
          words[i] = ValueOrder.orderedBits(doubles.values()[rows[i]]) ^ direction;
        }
      }
      case BytesVector strings -> {
        for (int i = from; i < to; i++) {
          words[i] = stringWord(strings, rows[i], depth * BYTES_PER_WORD) ^ direction;
        }
      }
      case ArrayVector _, StructVector _ -> loadRanks(rows, from, to, words);
    }
  }

  /// Finds the rows that, judged by their first word, do not come after the one row of `threshold`.
  int selectNotAfter(SortColumn threshold, int[] picks) {
    int size = values.size();
    long[] words = new long[size];
    long[] limit = {0};
    if (hasOneLeadingWord() && threshold.hasOneLeadingWord() && !threshold.isNull(0)) {
      load(0, Rows.range(0, size), 0, size, words);
      threshold.load(0, new int[1], 0, 1, limit);
    }
    if (hasNulls() || threshold.isNull(0)) {
      for (int row = 0; row < size; row++) {
        if (isNull(row) || threshold.isNull(0)) {
          words[row] = nullWord(row) > threshold.nullWord(0) ? Long.MAX_VALUE : Long.MIN_VALUE;
        }
      }
    }
    int count = 0;
    for (int row = 0; row < size; row++) {
      picks[count] = row;
      count += words[row] <= limit[0] ? 1 : 0;
    }
    return count;
  }

  /// Whether first words compare with those of other vectors of the type.
  private boolean hasOneLeadingWord() {
    return values instanceof LongVector longs
        ? longs.extensions() == null
        : !key.column().type().isNested();
  }

  private static long stringWord(BytesVector strings, int row, int offset) {
    int remaining = strings.lengths()[row] - offset;
    long bytes =
        Bytes.partialWord(
            strings.data(), strings.starts()[row] + offset, Math.min(remaining, BYTES_PER_WORD));
    return (Long.reverseBytes(bytes) | Math.min(remaining, BYTES_PER_WORD + 1)) ^ Long.MIN_VALUE;
  }

  /// Nested values have no words of their own, so each gets its rank within the range.
  private void loadRanks(int[] rows, int from, int to, long[] words) {
    ValueOrder order = ValueOrder.of(key.column().type(), key.nullsFirst() != key.descending());
    Comparator<Integer> byValue = (i, j) -> order.compare(values, rows[i], values, rows[j]);
    List<Integer> sorted = IntStream.range(from, to).boxed().sorted(byValue).toList();
    long rank = 0;
    for (int i = 0; i < sorted.size(); i++) {
      rank += i > 0 && byValue.compare(sorted.get(i - 1), sorted.get(i)) != 0 ? 1 : 0;
      words[sorted.get(i)] = rank ^ direction;
    }
  }
}
