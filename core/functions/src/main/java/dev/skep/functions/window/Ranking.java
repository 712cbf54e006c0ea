package dev.skep.functions.window;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.vector.DoubleVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.BoundWindow;
import dev.skep.functions.BoundWindow.WindowRows;
import dev.skep.functions.CallSite;
import dev.skep.functions.typing.Parameters;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/// The functions of a row's place in its partition.
final class Ranking {
  private Ranking() {}

  static BoundWindow bind(CallSite call, DataType result, Function<WindowRows, Vector> body) {
    call.requireArity(0);
    return new BoundWindow(
        List.of(), result, new BoundWindow.Reach.Place(), (rows, _, _) -> body.apply(rows));
  }

  static BoundWindow bindTiles(CallSite call) {
    List<DataType> parameters = Parameters.of(call, 1, Parameters::integral);
    long tiles = Navigation.constantFrom(call, 0, 1);
    return new BoundWindow(
        parameters,
        Primitive.INT,
        new BoundWindow.Reach.Place(),
        (rows, _, _) -> tiles(rows, tiles));
  }

  static Vector rowNumber(WindowRows rows) {
    int[] starts = rows.partitions().starts();
    long[] numbers = new long[rows.size()];
    for (int row = 0; row < numbers.length; row++) {
      numbers[row] = row - starts[row] + 1L;
    }
    return LongVector.of(numbers);
  }

  static Vector rank(WindowRows rows) {
    int[] starts = rows.partitions().starts();
    int[] firstPeers = rows.peers().starts();
    long[] ranks = new long[rows.size()];
    for (int row = 0; row < ranks.length; row++) {
      ranks[row] = firstPeers[row] - starts[row] + 1L;
    }
    return LongVector.of(ranks);
  }

  static Vector denseRank(WindowRows rows) {
    int[] starts = rows.partitions().starts();
    int[] firstPeers = rows.peers().starts();
    long[] ranks = new long[rows.size()];
    long rank = rows.earlierRanks();
    for (int row = 0; row < ranks.length; row++) {
      rank = starts[row] == row ? 1 : rank + (firstPeers[row] == row ? 1 : 0);
      ranks[row] = rank;
    }
    return LongVector.of(ranks);
  }

  static Vector percentRank(WindowRows rows) {
    int[] starts = rows.partitions().starts();
    int[] ends = rows.partitions().ends();
    int[] firstPeers = rows.peers().starts();
    double[] shares = new double[rows.size()];
    for (int row = 0; row < shares.length; row++) {
      shares[row] =
          (double) (firstPeers[row] - starts[row]) / Math.max(1, ends[row] - starts[row] - 1);
    }
    return DoubleVector.of(shares);
  }

  static Vector cumulativeShare(WindowRows rows) {
    int[] starts = rows.partitions().starts();
    int[] ends = rows.partitions().ends();
    int[] peerEnds = rows.peers().ends();
    double[] shares = new double[rows.size()];
    for (int row = 0; row < shares.length; row++) {
      shares[row] = (double) (peerEnds[row] - starts[row]) / (ends[row] - starts[row]);
    }
    return DoubleVector.of(shares);
  }

  private static Vector tiles(WindowRows rows, long tiles) {
    long[] numbers = new long[rows.size()];
    for (int row = 0; row < numbers.length; ) {
      int start = rows.partitions().starts()[row];
      int end = rows.partitions().ends()[row];
      int size = end - start;
      int tileEnd = start;
      for (long tile = 1; row < Math.min(end, numbers.length); tile++) {
        tileEnd += (int) (size / tiles) + (tile <= size % tiles ? 1 : 0);
        int filled = Math.clamp(tileEnd, row, numbers.length);
        Arrays.fill(numbers, row, filled, tile);
        row = filled;
      }
    }
    return LongVector.of(numbers);
  }
}
