package dev.skep.functions.window;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import dev.skep.columns.vector.VectorBuilder;
import dev.skep.functions.BoundWindow;
import dev.skep.functions.BoundWindow.WindowRows;
import dev.skep.functions.CallSite;
import dev.skep.functions.cast.Casts;
import dev.skep.functions.typing.Parameters;
import java.util.List;

/// The functions that give another row's value.
final class Navigation {
  private Navigation() {}

  /// The rows that count: all, or under IGNORE NULLS those with a value.
  ///
  /// @param before for each row and for the end, how many that count come earlier
  /// @param rows those that count, ascending
  private record Counted(int[] before, int[] rows) {
    static Counted of(Vector values, int size, boolean ignoreNulls) {
      boolean[] nulls = ignoreNulls ? Rows.nullsOf(values) : null;
      if (nulls == null) {
        int[] all = Rows.range(0, size + 1);
        return new Counted(all, all);
      }
      int[] before = new int[size + 1];
      int[] rows = new int[size];
      for (int row = 0; row < size; row++) {
        rows[before[row]] = row;
        before[row + 1] = before[row] + (nulls[row] ? 0 : 1);
      }
      return new Counted(before, rows);
    }

    /// The row that has `skipped` others between it and one edge of a range, or `Rows.NONE`.
    int pick(int start, int end, long skipped, boolean fromEnd) {
      if (skipped >= before[end] - before[start]) {
        return Rows.NONE;
      }
      return rows[fromEnd ? before[end] - 1 - (int) skipped : before[start] + (int) skipped];
    }
  }

  /// As in Hive, the fallback takes the value's type.
  ///
  /// @param direction 1 for later rows, -1 for earlier ones
  static BoundWindow bindNeighbour(CallSite call, int direction) {
    List<DataType> parameters =
        Parameters.of(call, 1, Navigation::value, Parameters::integral, Navigation::value);
    DataType type = parameters.getFirst();
    long distance = call.arity() > 1 ? constantFrom(call, 1, 0) : 1;
    return new BoundWindow(
        parameters,
        type,
        new BoundWindow.Reach.Neighbours(distance),
        (rows, arguments, ignoreNulls) -> {
          if (distance == 0) {
            return arguments[0];
          }
          Counted counted = Counted.of(arguments[0], rows.size(), ignoreNulls);
          int[] picked = neighbours(rows, counted, distance, direction);
          return arguments.length > 2
              ? withFallback(type, arguments[0], picked, arguments[2])
              : Rows.selectOrNull(type, arguments[0], picked, picked.length);
        });
  }

  static BoundWindow bindEdge(CallSite call, boolean fromEnd) {
    List<DataType> parameters = Parameters.of(call, 1, Parameters::any, Parameters::bool);
    boolean skipsNulls =
        call.arity() > 1 && Parameters.constant(call, 1, Boolean.class, "TRUE or FALSE");
    return inFrame(parameters, 0, fromEnd, skipsNulls);
  }

  static BoundWindow bindNth(CallSite call) {
    List<DataType> parameters = Parameters.of(call, 2, Parameters::any, Parameters::integral);
    return inFrame(parameters, constantFrom(call, 1, 1) - 1, false, false);
  }

  static long constantFrom(CallSite call, int index, int least) {
    String what = "a constant integer of at least " + least;
    long value = Parameters.constant(call, index, Long.class, what);
    if (value < least) {
      throw Parameters.mustBe(call, index, what);
    }
    return value;
  }

  private static DataType value(CallSite call, int index) {
    DataType type = call.type(call.type(0) == Primitive.VOID && call.arity() > 2 ? 2 : 0);
    if (!Casts.isAllowed(call.type(index), type)) {
      throw Parameters.mustBe(call, index, "of the type " + type);
    }
    return type;
  }

  private static BoundWindow inFrame(
      List<DataType> parameters, long skipped, boolean fromEnd, boolean skipsNulls) {
    DataType type = parameters.getFirst();
    return new BoundWindow(
        parameters,
        type,
        new BoundWindow.Reach.Frame(),
        (rows, arguments, ignoreNulls) -> {
          Counted counted = Counted.of(arguments[0], rows.size(), ignoreNulls || skipsNulls);
          int[] starts = rows.frames().starts();
          int[] ends = rows.frames().ends();
          int[] picked = new int[rows.size()];
          for (int row = 0; row < picked.length; row++) {
            picked[row] = counted.pick(starts[row], ends[row], skipped, fromEnd);
          }
          return Rows.selectOrNull(type, arguments[0], picked, picked.length);
        });
  }

  private static int[] neighbours(WindowRows rows, Counted counted, long distance, int direction) {
    int[] starts = rows.partitions().starts();
    int[] ends = rows.partitions().ends();
    int[] picked = new int[rows.size()];
    for (int row = 0; row < picked.length; row++) {
      picked[row] =
          direction < 0
              ? counted.pick(starts[row], row, distance - 1, true)
              : counted.pick(row + 1, ends[row], distance - 1, false);
    }
    return picked;
  }

  private static Vector withFallback(DataType type, Vector values, int[] picked, Vector fallbacks) {
    int[] missing = new int[picked.length];
    int count = 0;
    for (int row = 0; row < picked.length; row++) {
      if (picked[row] == Rows.NONE) {
        picked[row] = picked.length + count;
        missing[count++] = row;
      }
    }
    VectorBuilder both = VectorBuilder.of(type, picked.length + count);
    both.appendAll(values);
    both.appendAll(fallbacks.select(missing, count));
    return both.build().select(picked, picked.length);
  }
}
