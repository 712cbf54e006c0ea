package dev.skep.formats.parquet.write;

import dev.skep.columns.value.ValueOrder;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.DoubleVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.VectorBuilder;
import java.util.Arrays;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// The least and greatest of a chunk's values.
final class Bounds {
  /// Longer bounds would swell the footer, and are left out.
  private static final int LONGEST = 1024;

  private final WrittenSchema.Leaf leaf;
  private final ValueOrder order;
  private @Nullable FlatVector min;
  private @Nullable FlatVector max;

  Bounds(WrittenSchema.Leaf leaf) {
    this.leaf = leaf;
    order = ValueOrder.of(leaf.type());
  }

  /// @param values none of them NULL
  void add(FlatVector values) {
    if (values.size() == 0 || leaf.element().getType() == Type.INT96) {
      return;
    }
    FlatVector candidates =
        switch (values) {
          case LongVector numbers when numbers.extensions() == null -> extremes(numbers);
          case DoubleVector numbers -> extremes(numbers);
          case BytesVector strings -> candidates(strings);
          case LongVector _, ArrayVector _, StructVector _ -> values;
        };
    if (candidates.size() == 0) {
      return;
    }
    int least = 0;
    int greatest = 0;
    for (int row = 1; row < candidates.size(); row++) {
      if (order.compare(candidates, row, candidates, greatest) > 0) {
        greatest = row;
      } else if (order.compare(candidates, row, candidates, least) < 0) {
        least = row;
      }
    }
    if (min == null || order.compare(candidates, least, min, 0) < 0) {
      min = copy(candidates, least);
    }
    if (max == null || order.compare(candidates, greatest, max, 0) > 0) {
      max = copy(candidates, greatest);
    }
  }

  void describe(Statistics statistics) {
    if (min == null || max == null) {
      return;
    }
    if (min instanceof DoubleVector) {
      if (Double.isNaN(max.getDouble(0))) {
        return;
      }
      statistics.setNan_count(0);
      // The format asks for -0.0 as a lower bound of zero, and +0.0 as an upper one.
      min = min.getDouble(0) == 0 ? DoubleVector.of(-0.0) : min;
      max = max.getDouble(0) == 0 ? DoubleVector.of(0.0) : max;
    }
    byte[] least = stored(min);
    byte[] greatest = stored(max);
    if (least.length <= LONGEST && greatest.length <= LONGEST) {
      statistics.setMin_value(least).setMax_value(greatest);
    }
  }

  private static LongVector extremes(LongVector numbers) {
    long[] values = numbers.values();
    long least = values[0];
    long greatest = least;
    for (int row = 1; row < numbers.size(); row++) {
      least = Math.min(least, values[row]);
      greatest = Math.max(greatest, values[row]);
    }
    return LongVector.of(least, greatest);
  }

  /// Both are NaN if any value is.
  private static DoubleVector extremes(DoubleVector numbers) {
    double[] values = numbers.values();
    double least = values[0];
    double greatest = least;
    for (int row = 1; row < numbers.size(); row++) {
      least = Math.min(least, values[row]);
      greatest = Math.max(greatest, values[row]);
    }
    return DoubleVector.of(least, greatest);
  }

  /// The strings whose first bytes do not show them to lie between the bounds, or between others.
  private BytesVector candidates(BytesVector strings) {
    long least = min instanceof BytesVector bound ? prefix(bound, 0) : Long.MAX_VALUE;
    long greatest = max instanceof BytesVector bound ? prefix(bound, 0) : Long.MIN_VALUE;
    IntList rows = new IntList();
    for (int row = 0; row < strings.size(); row++) {
      long prefix = prefix(strings, row);
      if (prefix <= least || prefix >= greatest) {
        least = Math.min(least, prefix);
        greatest = Math.max(greatest, prefix);
        rows.add(row);
      }
    }
    return strings.select(rows.values(), rows.size());
  }

  private static long prefix(BytesVector strings, int row) {
    int length = Math.min(strings.lengths()[row], Long.BYTES);
    return Long.reverseBytes(Bytes.partialWord(strings.data(), strings.starts()[row], length))
        ^ Long.MIN_VALUE;
  }

  private FlatVector copy(FlatVector values, int row) {
    VectorBuilder copy = VectorBuilder.of(leaf.type(), 1);
    copy.appendAll(values.slice(row, 1));
    return copy.build();
  }

  private byte[] stored(FlatVector bound) {
    BytesBuilder plain = new BytesBuilder(0);
    PlainValues.write(bound, leaf.element(), plain);
    int start = bound instanceof BytesVector ? Integer.BYTES : 0;
    return Arrays.copyOfRange(plain.reserve(0), start, plain.position());
  }
}
