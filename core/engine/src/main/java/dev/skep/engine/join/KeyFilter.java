package dev.skep.engine.join;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Layout;
import dev.skep.columns.value.Hashing;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Vector;
import dev.skep.engine.evaluate.DictionaryEvaluator;
import dev.skep.engine.evaluate.Evaluator;
import dev.skep.engine.evaluate.KernelEvaluator;
import dev.skep.formats.ColumnStatistics;
import dev.skep.functions.kernel.Bodies;
import dev.skep.functions.kernel.Kernel;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/// What a scan is told of the values that a join's build side has in one key: a test that passes
/// all of them and few others.
public final class KeyFilter {
  /// A range of keys gets a bit for each value if that takes at most this many bits, or this many
  /// for each key.
  private static final long FREE_BITMAP_BITS = 1 << 23;

  private static final long BITMAP_BITS_PER_KEY = 64;

  private final DataType type;
  private final boolean isEmpty;
  private final long low;
  private final long high;

  /// Has no state, so all scans share it. Absent for types that have no test.
  private final @Nullable Kernel test;

  private KeyFilter(DataType type, boolean isEmpty, long low, long high, @Nullable Kernel test) {
    this.type = type;
    this.isEmpty = isEmpty;
    this.low = low;
    this.high = high;
    this.test = test;
  }

  /// @param keys the first `count` rows count
  static KeyFilter of(DataType type, FlatVector keys, int count) {
    if (keys instanceof LongVector longs && longs.extensions() == null) {
      return ofWords(type, longs, count);
    }
    Kernel test = keys instanceof BytesVector strings ? testOf(strings, count) : null;
    return new KeyFilter(type, count == 0, Long.MIN_VALUE, Long.MAX_VALUE, test);
  }

  public boolean isEmpty() {
    return isEmpty;
  }

  /// The test, on a column of a batch.
  public Optional<Evaluator> predicate(int column) {
    if (test == null) {
      return Optional.empty();
    }
    Evaluator plain = new KernelEvaluator(test, List.of(batch -> batch.column(column)));
    return Optional.of(new DictionaryEvaluator(column, plain));
  }

  /// @param value in the classes of `Values`
  public boolean mayContain(@Nullable Object value) {
    return test == null
        || test.select(new Vector[] {Values.toConstant(type, value, 1)}, 1, new int[1]) == 1;
  }

  public boolean mayOverlap(ColumnStatistics statistics) {
    if (type.layout() != Layout.LONG || statistics.min() == null || statistics.max() == null) {
      return true;
    }
    Vector bounds = Values.toVector(type, List.of(statistics.min(), statistics.max()));
    return ((LongVector) bounds).extensions() != null
        || (bounds.getLong(0) <= high && bounds.getLong(1) >= low);
  }

  private static KeyFilter ofWords(DataType type, LongVector keys, int count) {
    long[] values = keys.values();
    boolean[] nulls = keys.nulls();
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    for (int row = 0; row < count; row++) {
      if (nulls == null || !nulls[row]) {
        low = Math.min(low, values[row]);
        high = Math.max(high, values[row]);
      }
    }
    long span = high - low;
    boolean isDense = span >= 0 && span < Math.max(FREE_BITMAP_BITS, count * BITMAP_BITS_PER_KEY);
    Membership members = isDense ? new Bitmap(low, span + 1) : new BloomFilter(count);
    for (int row = 0; row < count; row++) {
      if (nulls == null || !nulls[row]) {
        members.add(values[row]);
      }
    }
    return new KeyFilter(type, low > high, low, high, Kernel.loop(LongPredicate.class, members));
  }

  private static Kernel testOf(BytesVector keys, int count) {
    BloomFilter members = new BloomFilter(count);
    for (int row = 0; row < count; row++) {
      members.add(Hashing.bytes(keys.data(), keys.starts()[row], keys.lengths()[row]));
    }
    return Kernel.loop(
        Bodies.BytesTest.class,
        value -> members.test(Hashing.bytes(value.data(), value.start(), value.length())));
  }

  private interface Membership extends LongPredicate {
    void add(long value);
  }

  private static final class Bitmap implements Membership {
    private final long low;
    private final long width;
    private final long[] bits;

    Bitmap(long low, long width) {
      this.low = low;
      this.width = width;
      this.bits = new long[(int) (width >>> 6) + 1];
    }

    @Override
    public void add(long value) {
      bits[(int) ((value - low) >>> 6)] |= 1L << (value - low);
    }

    @Override
    public boolean test(long value) {
      long offset = value - low;
      // A value out of range reads the clear bit after the last, which spares a branch.
      long outside = (offset | (width - offset)) >> 63;
      long bit = (offset & ~outside) | (width & outside);
      return (bits[(int) (bit >>> 6)] >>> bit & 1) != 0;
    }
  }

  /// Sets three bits of one word for each value, so a test costs one cache miss at most. It has 16
  /// to 32 bits for each value.
  private static final class BloomFilter implements Membership {
    private final long[] words;

    BloomFilter(int count) {
      words = new long[Integer.highestOneBit(Math.max(1, count / 2))];
    }

    @Override
    public void add(long value) {
      long hash = Hashing.mix(value);
      words[word(hash)] |= bits(hash);
    }

    @Override
    public boolean test(long value) {
      long hash = Hashing.mix(value);
      return (~words[word(hash)] & bits(hash)) == 0;
    }

    private int word(long hash) {
      return (int) (hash >>> 34) & (words.length - 1);
    }

    private static long bits(long hash) {
      return 1L << (hash >>> 16) | 1L << (hash >>> 22) | 1L << (hash >>> 28);
    }
  }
}
