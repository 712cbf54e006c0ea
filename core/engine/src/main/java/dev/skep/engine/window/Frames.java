package dev.skep.engine.window;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.value.ValueOrder;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.DoubleVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.engine.plan.SortKey;
import dev.skep.engine.plan.WindowCall;
import dev.skep.functions.BoundWindow.Ranges;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;

/// Finds each row's frame among whole partitions in window order.
record Frames(Batch rows, List<SortKey> orderBy, Ranges partitions, Ranges peers) {
  private static final long MICROS_PER_SECOND = 1_000_000;

  /// An empty frame ends where it starts.
  Ranges of(WindowCall.Frame frame) {
    int[] starts = frame.start() == null ? partitions.starts() : edges(frame, frame.start(), false);
    int[] ends = frame.end() == null ? partitions.ends() : edges(frame, frame.end(), true);
    if (frame.start() == null || frame.end() == null) {
      return new Ranges(starts, ends);
    }
    int[] orderedEnds = new int[ends.length];
    Arrays.setAll(orderedEnds, row -> Math.max(starts[row], ends[row]));
    return new Ranges(starts, orderedEnds);
  }

  private int[] edges(WindowCall.Frame frame, long offset, boolean isEnd) {
    int[] peerEdges = isEnd ? peers.ends() : peers.starts();
    if (frame.range()) {
      return offset == 0 || orderBy.isEmpty() || !hasDistances(orderBy.getFirst().column().type())
          ? peerEdges
          : edgesByValue(orderBy.getFirst(), offset, isEnd, peerEdges);
    }
    long shift = Math.clamp(offset, -rows.size(), rows.size()) + (isEnd ? 1L : 0);
    int[] edges = new int[rows.size()];
    for (int row = 0; row < edges.length; row++) {
      edges[row] = Math.clamp(row + shift, partitions.starts()[row], partitions.ends()[row]);
    }
    return edges;
  }

  /// As in Hive, text and booleans are within any distance of equal values only.
  private static boolean hasDistances(DataType type) {
    return type.isNumeric()
        || type == Primitive.DATE
        || type == Primitive.TIMESTAMP
        || type == Primitive.TIMESTAMP_LOCAL_ZONE;
  }

  private int[] edgesByValue(SortKey key, long offset, boolean isEnd, int[] peerEdges) {
    FlatVector values = rows.column(key.column().id()).flatten();
    int direction = key.descending() ? -1 : 1;
    IntBinaryOperator comparison =
        comparisonWithShifted(key.column().type(), values, offset * direction);
    int[] edges = new int[rows.size()];
    int edge = 0;
    for (int row = 0; row < edges.length; row++) {
      if (values.isNull(row)) {
        edges[row] = peerEdges[row];
        continue;
      }
      edge = Math.max(edge, partitions.starts()[row]);
      while (edge < partitions.ends()[row]
          && (values.isNull(edge)
              ? edge < row
              : direction * comparison.applyAsInt(edge, row) < (isEnd ? 1 : 0))) {
        edge++;
      }
      edges[row] = edge;
    }
    return edges;
  }

  /// Compares one row's value with another's plus `shift`, which counts days for dates and seconds
  /// for timestamps.
  private static IntBinaryOperator comparisonWithShifted(
      DataType type, FlatVector values, long shift) {
    if (values instanceof DoubleVector doubles) {
      double[] numbers = doubles.values();
      return (i, j) -> ValueOrder.compareDoubles(numbers[i], numbers[j] + shift);
    }
    long[] words = ((LongVector) values).values();
    BigInteger unit =
        type instanceof DecimalType decimal
            ? BigInteger.TEN.pow(decimal.scale())
            : BigInteger.valueOf(type.isWide() ? MICROS_PER_SECOND : 1);
    BigInteger scaled = unit.multiply(BigInteger.valueOf(shift));
    if (type instanceof DecimalType
        && (((LongVector) values).extensions() != null || scaled.bitLength() >= Long.SIZE)) {
      IntFunction<BigDecimal> unscaled =
          row -> Values.toDecimal(words[row], values.getExtension(row), 0);
      BigDecimal amount = new BigDecimal(scaled);
      return (i, j) -> unscaled.apply(i).compareTo(unscaled.apply(j).add(amount));
    }
    long amount =
        scaled.bitLength() < Long.SIZE ? scaled.longValue() : Long.signum(shift) * Long.MAX_VALUE;
    return (i, j) -> {
      long target = words[j] + amount;
      boolean overflowed = (target < words[j]) != (amount < 0);
      return overflowed
          ? -Long.signum(amount)
          : ValueOrder.compareWords(
              words[i], values.getExtension(i), target, values.getExtension(j));
    };
  }
}
