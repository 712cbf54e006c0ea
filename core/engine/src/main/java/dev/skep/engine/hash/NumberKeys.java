package dev.skep.engine.hash;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Layout;
import dev.skep.columns.value.ValueOrder;
import dev.skep.columns.vector.DoubleVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Vector;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Values that are words already.
final class NumberKeys implements KeyColumn {
  private final DataType type;

  /// What a NULL row holds: a value that the column has, so that NULLs do not widen its range.
  private long filler;

  private boolean fillerChosen;

  NumberKeys(DataType type) {
    this.type = type;
  }

  @Override
  public Encoder newEncoder() {
    return this::encode;
  }

  @Override
  public Vector decode(StoredWords words, boolean @Nullable [] nulls, int count) {
    long[] values = Objects.requireNonNullElseGet(words.get(0), () -> new long[count]);
    if (type.layout() == Layout.LONG) {
      return new LongVector(count, values, type.isWide() ? words.get(1) : null, nulls);
    }
    double[] doubles = new double[count];
    for (int i = 0; i < count; i++) {
      doubles[i] = ValueOrder.fromOrderedBits(values[i]);
    }
    return new DoubleVector(count, doubles, nulls);
  }

  @Override
  public long retainedBytes() {
    return 0;
  }

  private void encode(
      Vector column, boolean @Nullable [] nulls, boolean adding, Words words, int first) {
    int count = column.size();
    FlatVector flat = column.flatten();
    long[] values = flat instanceof LongVector longs ? longs.values() : bits((DoubleVector) flat);
    if (adding && !fillerChosen) {
      chooseFiller(values, nulls, count);
    }
    words.set(first, fill(values, nulls, count, filler));
    if (type.isWide() && ((LongVector) flat).extensions() instanceof long[] extensions) {
      words.set(first + 1, fill(extensions, nulls, count, 0));
    }
  }

  private void chooseFiller(long[] values, boolean @Nullable [] nulls, int count) {
    fillerChosen = true;
    for (int row = 0; row < count; row++) {
      if (nulls == null || !nulls[row]) {
        filler = values[row];
        return;
      }
    }
  }

  private static long[] bits(DoubleVector doubles) {
    long[] bits = new long[doubles.size()];
    for (int row = 0; row < bits.length; row++) {
      bits[row] = ValueOrder.orderedBits(doubles.values()[row]);
    }
    return bits;
  }

  private static long[] fill(long[] values, boolean @Nullable [] nulls, int count, long filler) {
    if (nulls == null) {
      return values;
    }
    long[] filled = new long[count];
    for (int row = 0; row < count; row++) {
      filled[row] = nulls[row] ? filler : values[row];
    }
    return filled;
  }
}
